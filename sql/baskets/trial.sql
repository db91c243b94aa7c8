{#- Tries a predicate on the first rows. -#}
SELECT {{ predicate }} AS is_met FROM {{ relation }} LIMIT 100
