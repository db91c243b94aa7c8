{#- How many digits any sum of values can have before its decimal point. -#}
SELECT CAST(ceil(log10(coalesce(sum(abs({{ m.real("value") }})), 0) + 2)) AS INTEGER) AS digits FROM {{ layout.rows }} AS rows
