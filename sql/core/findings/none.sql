{#- Stands for the findings, or their themes, when there are none. -#}
SELECT
    0 AS itemset, 0 AS segment, {{ d.list("0") }} AS codes, 0 AS rank, 0 AS theme,
    {{ m.real(1) }} AS expected, {{ m.real(0) }} AS log_p, {{ m.real(0) }} AS strength
WHERE false
