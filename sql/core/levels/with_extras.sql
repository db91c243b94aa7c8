{#- Every frequent itemset as a list of codes, with its extras put back in each combination. -#}
SELECT * FROM {{ plain }} AS plain
UNION ALL
SELECT segment, {{ d.concat("codes", m.chosen("extras", "mask")) }} AS codes, count
FROM (SELECT *, {{ d.each_number(0, m.full_mask("extras")) }} AS mask FROM {{ with_extras }} AS levels) AS combinations
