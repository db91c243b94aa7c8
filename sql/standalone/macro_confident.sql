SELECT *, xor(itemset, consequent) AS antecedent FROM {{ grown }} WHERE size > 0
