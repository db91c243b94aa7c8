{#- For each option that names items: the names that match nothing, and an item given two supports. -#}
WITH by_item AS (
    SELECT
        role, item, min(text) AS first, max(text) AS last, count(*) AS names,
        count(DISTINCT (numerator, denominator)) AS supports
    FROM {{ named }}
    GROUP BY role, item
)
SELECT
    role,
    count(item) AS matched,
    max(names) FILTER (WHERE item IS NULL) AS unmatched,
    max(first) FILTER (WHERE item IS NULL) AS first,
    max(last) FILTER (WHERE item IS NULL) AS last,
    min({{ d.text("item") }}) FILTER (WHERE supports > 1) AS given_twice
FROM by_item
GROUP BY role
ORDER BY role ASC
