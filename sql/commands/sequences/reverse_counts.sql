{#- Reads: reach, holding, wanted.
    Makes: earlier, later, count.
    A row is one rule, with the customers who bought its sides the other way round. -#}
SELECT earlier, later, count
FROM (
    SELECT prefix, follower, count(DISTINCT customer) AS count
    FROM (SELECT id AS prefix, element FROM {{ reach }}) AS reach
    JOIN (SELECT id AS follower, element, customer FROM {{ holding }}) AS followers USING (element)
    JOIN (SELECT prefix, follower FROM {{ wanted }}) AS wanted USING (prefix, follower)
    GROUP BY prefix, follower
) AS counted
JOIN {{ wanted }} USING (prefix, follower)
