{#- The itemsets that enough customers bought.

    Reads: found, evidence.totals.
    Makes: id, segment, codes, count, is_found.
    A row is one itemset. -#}
SELECT *
FROM {{ found }} AS found
WHERE id IN (SELECT itemset FROM {{ evidence.totals }} WHERE customers >= {{ min_customers }})
