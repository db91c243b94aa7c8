{#- A row for which a predicate is neither true nor false, if there is one. -#}
SELECT 1 AS found FROM {{ relation }} WHERE {{ predicate }} IS NULL LIMIT 1
