{#- The confident rules whose consequent has `size` items. Moving an item to the right can only lower
    confidence, so longer consequents are joined from those that passed, as itemsets are.

    ab => c, ac => b   ->   a => bc -#}
WITH proposed AS (
{% if size == 1 %}
    SELECT itemset, segment, length, count, {{ d.NO_HASH }} AS prefix, last
    FROM (
        SELECT id AS itemset, segment, {{ d.len("codes") }} AS length, count, {{ m.each_of_several("CASE WHEN is_found THEN codes END") }} AS last
        FROM {{ found }} AS found
    ) AS members
    {% if right_is_limited %}
    WHERE last IN (SELECT code FROM {{ items }} WHERE may_be_right)
    {% endif %}
{% else %}
    SELECT x.itemset, x.segment, x.length, x.count, x.consequent AS prefix, y.last
    FROM {{ shorter }} AS x
    JOIN {{ shorter }} AS y ON y.itemset = x.itemset AND y.prefix = x.prefix AND y.last > x.last
    WHERE x.length > {{ size }}
{% endif %}
),
sided AS (
    SELECT *, {{ d.xor("prefix", m.item_hash("last", salt)) }} AS consequent FROM proposed
)
SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
FROM sided
JOIN {{ lattice }} AS antecedent ON antecedent.id = {{ d.xor("itemset", "consequent") }}
WHERE {{ m.at_least("sided.count", "antecedent.count", min_confidence) }}
{% if limit == 0 or (limit and d.STOPS_EARLY) %}
LIMIT {{ limit }}
{% endif %}
