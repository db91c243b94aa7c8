{#- The limits, before the extras multiply the rows. A rule is sure to be confident if it has only extras on
    the right. So is any with the rarest item on the left, if that item alone is enough for the confidence. -#}
{% import "install/limits.sql" as limits %}
WITH kinds AS (
    SELECT
        len(compact.codes) AS size, len(extras) AS free, longest - size AS room,
        {{ m.real("compact.count") }} / rarest.count >= confidence AS is_confident, count(*) AS rows
    FROM {{ compact }} AS compact
    JOIN {{ codes }} AS rarest ON rarest.code = compact.codes[1]
    CROSS JOIN {{ thresholds }}
    GROUP BY ALL
),
weighed AS (
    SELECT
        size, rows, {{ limits.choices("free", "room") }} AS itemsets,
        {{ limits.choices("free", "room", 2) }} * CASE WHEN is_confident THEN pow(2, size - 1) ELSE 1 END AS splits
    FROM kinds
),
totals AS (
    SELECT
        max(size) AS size, sum(rows * itemsets) + (SELECT count(*) FROM {{ codes }}) AS itemsets,
        sum(rows * (splits - itemsets)) AS rules
    FROM weighed
)
SELECT * FROM {{ compact }}
WHERE (
    SELECT CASE
        WHEN itemsets > $max_itemsets THEN {{ limits.too_many_itemsets("size") }}
{% if has_rules %}
        WHEN rules > $max_rules THEN {{ limits.too_many_rules() }}
{% endif %}
        ELSE true
    END
    FROM totals
)
