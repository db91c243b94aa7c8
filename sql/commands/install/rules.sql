{#- apriori/6_consequents.sql by recursion: each round joins two consequents that passed into one with an item more.
    `before` counts the rules of earlier rounds, and the rounds end once that is past max_rules. -#}
{% set is_confident -%}
{{ m.real("moved.count") }} / left_side.count >= (SELECT confidence FROM {{ thresholds }})
{%- endset %}
SELECT * FROM (
    SELECT
        itemset, moved.segment, moved.count, {{ d.NO_HASH }} AS prefix, last, {{ m.item_hash("last") }} AS consequent,
        left_side.count AS antecedent_count, CAST(0 AS BIGINT) AS before
    FROM (SELECT id AS itemset, segment, count, {{ m.each_of_several("codes") }} AS last FROM {{ lattice }}) AS moved
    JOIN {{ lattice }} AS left_side ON left_side.id = xor(itemset, {{ m.item_hash("last") }})
    WHERE {{ is_confident }}
    LIMIT $max_rules + 1
) AS first
UNION ALL
SELECT * FROM (
    WITH so_far AS (
        SELECT coalesce(max(before), 0) + count(*) AS rules FROM {{ itself }}
    )
    SELECT itemset, moved.segment, moved.count, prefix, last, consequent, left_side.count, (SELECT rules FROM so_far)
    FROM (
        SELECT
            x.itemset, x.segment, x.count, x.consequent AS prefix, y.last,
            xor(x.consequent, {{ m.item_hash("y.last") }}) AS consequent
        FROM {{ itself }} AS x
        JOIN {{ itself }} AS y ON y.itemset = x.itemset AND y.prefix = x.prefix AND y.last > x.last
        WHERE (SELECT rules <= $max_rules FROM so_far)
    ) AS moved
    JOIN {{ lattice }} AS left_side ON left_side.id = xor(itemset, consequent)
    WHERE {{ is_confident }}
    LIMIT $max_rules + 1
) AS following
