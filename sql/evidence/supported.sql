{#- The itemsets that enough customers bought. -#}
SELECT * FROM {{ found }} AS found WHERE id IN (SELECT itemset FROM {{ evidence.totals }} WHERE customers >= {{ min_customers }})
