{#- The itemsets that enough customers bought. -#}
SELECT * FROM {{ found }} AS found WHERE id IN (SELECT itemset FROM {{ evidence.tallies }} WHERE customers >= {{ min_customers }})
