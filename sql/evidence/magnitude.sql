{#- A bound on any sum of values. -#}
SELECT coalesce(sum(abs({{ m.real("value") }})), 0) AS total FROM {{ layout.rows }} AS rows
