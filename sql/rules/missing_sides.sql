{#- The head-item problem: without its head, a frequent itemset may not be frequent, yet it is the side of
    a rule. Every other subset is found, or is one of these for a smaller itemset. -#}
WITH found AS (
    SELECT segment, list_sort(codes) AS codes FROM {{ found }} AS found
)
SELECT row_number() OVER () AS id, segment, codes
FROM (
    SELECT segment, codes[2:] AS codes FROM found WHERE len(codes) > 1
    EXCEPT
    SELECT segment, codes FROM found
) AS missing
