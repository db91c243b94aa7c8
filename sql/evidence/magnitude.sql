{#- A bound on any sum of values, and how many rows that give an item have a value under 0. -#}
SELECT
    coalesce(sum(abs({{ m.real("value") }})), 0) AS total,
    count(*) FILTER (WHERE {{ m.real("value") }} < 0 AND gives_item) AS negative
FROM {{ layout.rows }} AS rows
