{#- Every frequent itemset as a list of codes, with its extras put back in each combination. -#}
SELECT * FROM {{ plain }} AS plain
UNION ALL
SELECT segment, list_concat(codes, {{ m.chosen("extras", "mask") }}) AS codes, count
FROM (SELECT *, unnest(range(CAST(1 AS BIGINT) << len(extras))) AS mask FROM {{ with_extras }} AS levels) AS combinations
