{#- The frequent pairs, in the shape of a level. `before` is the number of itemsets that earlier levels gave. -#}
{% import "install/limits.sql" as limits %}
SELECT
    [head] AS prefix, other AS last, counted.count, codes.count AS prefix_count, CAST([] AS INTEGER[]) AS extras,
    (SELECT CAST(count(*) AS DOUBLE) FROM {{ codes }}) AS before
FROM (
    SELECT head, other, count(*) AS count
    FROM (
        SELECT head, unnest(tail) AS other FROM {{ positions }} WHERE (SELECT longest FROM {{ thresholds }}) > 1
    ) AS held
    GROUP BY head, other
    HAVING count(*) >= (SELECT needed FROM {{ thresholds }})
    LIMIT {{ limits.constant("max_itemsets", defaults.max_itemsets) }}
) AS counted
JOIN {{ codes }} AS codes ON code = head
