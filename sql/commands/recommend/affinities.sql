{#- How much buying a feature says for buying a product. In thousandths, so that sums are exact. -#}

{#- The log of their lift, with 3 added to both counts so that thin evidence says little.

    Reads: pairs, codes, lineage.
    Makes: feature, level, product, together, strength.
    A row is a feature, and a listed product whose code is in a range. -#}
{% macro strengths(pairs, codes, lineage, first, last) %}
WITH counts AS (
    SELECT left_id AS own, right_id AS other, count FROM {{ pairs }} AS pairs
    WHERE left_id BETWEEN {{ first }} AND {{ last }}
    UNION ALL
    SELECT right_id, left_id, count FROM {{ pairs }} AS pairs WHERE right_id BETWEEN {{ first }} AND {{ last }}
)
SELECT
    a.item AS feature, a.level, b.item AS product, CAST(coalesce(count, 0) AS INTEGER) AS together,
    {{ m.nearest("1000 * ln((coalesce(count, 0) + 3) / (" ~ m.real("a.buyers") ~ " * b.buyers / a.total + 3))") }}
        AS strength
FROM {{ codes }} AS a
CROSS JOIN (SELECT * FROM {{ codes }} WHERE code BETWEEN {{ first }} AND {{ last }}) AS b
LEFT JOIN counts ON {{ d.same_pair("counts.own", "counts.other", "b.code", "a.code") }}
-- A product's own parents only say that its buyers bought it.
WHERE NOT EXISTS (SELECT 1 FROM {{ lineage }} AS lineage WHERE lineage.product = b.item AND lineage.feature = a.item)
{% endmacro %}

{#- Big shoppers make everything go with everything, so what is usual for the product, and then for the feature, is
    taken off.

    Reads: strengths.
    Makes: feature, level, product, together, affinity.
    A row is a feature and a product. -#}
{% macro centred(strengths) %}
WITH by_product AS {{ d.MATERIALIZED }}(
    SELECT product, level, {{ m.nearest(m.real("sum(strength)") ~ " / count(*)") }} AS usual
    FROM {{ strengths }}
    GROUP BY product, level
),
by_feature AS (
    SELECT feature, {{ m.nearest(m.real("sum(strength - usual)") ~ " / count(*)") }} AS general
    FROM {{ strengths }}
    JOIN by_product USING (product, level)
    GROUP BY feature
)
SELECT feature, level, product, together, strength - usual - general AS affinity
FROM {{ strengths }}
JOIN by_product USING (product, level)
JOIN by_feature USING (feature)
{% endmacro %}
