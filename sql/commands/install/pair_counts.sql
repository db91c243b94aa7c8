{#- The frequent pairs, in the shape of a level. `before` is the number of itemsets that earlier levels gave. -#}
SELECT
    [head] AS prefix, other AS last, counted.count, codes.count AS prefix_count, needed,
    CAST([] AS INTEGER[]) AS extras, (SELECT CAST(count(*) AS DOUBLE) FROM {{ codes }}) AS before
FROM (
    SELECT head, other, count(*) AS count
    FROM (
        SELECT head, unnest(tail) AS other FROM {{ positions }} WHERE (SELECT longest FROM {{ thresholds }}) > 1
    ) AS held
    GROUP BY head, other
    HAVING count(*) >= (SELECT min(needed) FROM {{ codes }})
) AS counted
JOIN {{ codes }} AS codes ON code = head
WHERE counted.count >= needed
LIMIT $max_itemsets
