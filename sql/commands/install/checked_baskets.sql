{#- A huge basket has too many pairs even to count. Take just enough of the largest baskets to be frequent: every
    choice of the items that they all hold is a frequent itemset. -#}
{% import "install/limits.sql" as limits %}
WITH largest AS (
    SELECT codes, needed
    -- Shorter baskets are quick to count.
    FROM (SELECT codes FROM {{ baskets }} WHERE len(codes) > 100) AS long
    JOIN {{ codes }} ON code = codes[1]
    QUALIFY row_number() OVER (PARTITION BY segment ORDER BY len(codes) DESC) <= needed
),
common AS (
    SELECT coalesce(max(items), 0) AS items
    FROM (
        SELECT count(*) AS items
        FROM (SELECT code, count(*) AS held FROM (SELECT unnest(codes) AS code FROM largest) GROUP BY code) AS counted
        JOIN {{ codes }} USING (code)
        WHERE held = needed
        GROUP BY segment
    ) AS in_all
)
SELECT * FROM {{ baskets }}
WHERE (
    SELECT CASE
        WHEN greatest({{ limits.choices("items", "longest") }} - 1, (SELECT count(*) FROM {{ codes }})) > $max_itemsets
        THEN {{ limits.too_many_itemsets(1) }}
        ELSE true
    END
    FROM common, {{ thresholds }}
)
