{#- A huge basket has too many pairs even to count. Take just enough of the largest baskets to be frequent: every
    choice of the items that they all hold is a frequent itemset. -#}
{% import "install/limits.sql" as limits %}
WITH largest AS (
    SELECT codes FROM {{ baskets }}
    -- Shorter baskets are quick to count.
    WHERE len(codes) > 100
    QUALIFY row_number() OVER (ORDER BY len(codes) DESC) <= (SELECT needed FROM {{ thresholds }})
),
common AS (
    SELECT count(*) AS items
    FROM (
        SELECT code FROM (SELECT unnest(codes) AS code FROM largest) AS held
        GROUP BY code
        HAVING count(*) = (SELECT needed FROM {{ thresholds }})
    ) AS in_all
)
SELECT * FROM {{ baskets }}
WHERE (
    SELECT CASE
        WHEN greatest({{ limits.choices("items", "longest") }} - 1, (SELECT count(*) FROM {{ codes }})) > most_itemsets
        THEN {{ limits.too_many_itemsets(1) }}
        ELSE true
    END
    FROM common, {{ thresholds }}
)
