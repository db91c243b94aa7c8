{#- The confident rules whose consequent has `size` items. Moving an item to the right can only lower
    confidence, so longer consequents are joined from those that passed, as itemsets are.

    ab => c, ac => b   ->   a => bc -#}
WITH proposed AS (
{% if size == 1 %}
    SELECT itemset, segment, length, count, CAST(0 AS UBIGINT) AS stem, last
    FROM (
        -- With a WHERE instead, the planner would take this for the small side of the join below.
        SELECT id AS itemset, segment, len(codes) AS length, count, unnest(CASE WHEN is_found AND len(codes) > 1 THEN codes END) AS last
        FROM {{ found }}
    ) AS members
    {% if right_is_limited %}
    WHERE last IN (SELECT code FROM {{ items }} WHERE may_be_right)
    {% endif %}
{% else %}
    SELECT x.itemset, x.segment, x.length, x.count, x.consequent AS stem, y.last
    FROM {{ shorter }} AS x
    JOIN {{ shorter }} AS y ON y.itemset = x.itemset AND y.stem = x.stem AND y.last > x.last
    WHERE x.length > {{ size }}
{% endif %}
),
sided AS (
    SELECT *, xor(stem, {{ m.mark("last", salt) }}) AS consequent FROM proposed
)
SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
FROM sided
JOIN {{ lattice }} AS antecedent ON antecedent.id = xor(itemset, consequent)
WHERE {{ m.at_least("sided.count", "antecedent.count", min_confidence) }}
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
