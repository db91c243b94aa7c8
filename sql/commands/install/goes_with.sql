{#- What goes with one item. It needs every basket's size, but only that item's pairs. -#}
{% from "show/items.sql" import surprise %}

{% macro baskets(layout) %}
{% set segment = m.leading("segment", layout.segments) %}
SELECT {{ segment }}key_1, {{ m.band("len(items)") }} AS band, items
FROM (
    SELECT {{ segment }}key_1, list_distinct(list(CASE WHEN gives_item THEN item END)) AS items
    FROM {{ layout.rows }} AS rows
    WHERE {{ m.has_key(layout) }}
    GROUP BY {{ segment }}key_1
) AS gathered
{% endmacro %}

{% macro in_segments(layout, sized, segments) %}
SELECT segment, band, items
FROM {{ sized }} AS sized
JOIN {{ segments }} AS segments ON true{{ m.and_same_segment(layout, "sized", "segments") }}
{% endmacro %}

{% macro item_bands(baskets) %}
SELECT segment, item, band, count(*) AS count FROM (SELECT *, unnest(items) AS item FROM {{ baskets }}) GROUP BY ALL
{% endmacro %}

{% macro counts(layout, item_bands, segments) %}
SELECT
    segment, item, count, total, 1 AS lowest, {{ d.any_text("item") | indented }} AS item_text, labels.value AS label
FROM (SELECT segment, item, CAST(sum(count) AS BIGINT) AS count FROM {{ item_bands }} GROUP BY ALL) AS counted
JOIN {{ segments }} USING (segment)
LEFT JOIN {{ m.commonest("label", layout.entries) }} AS labels USING (item)
{% endmacro %}

{#- A label can name many items of one basket, and each of those pairs with all the others. -#}
{% macro pairs(baskets, wanted, most) %}
WITH holding AS MATERIALIZED (
    SELECT segment, items, list_filter(items, lambda item: list_contains(sought, item)) AS held
    FROM {{ baskets }}, (SELECT list(item) AS sought FROM {{ wanted }}) AS wanted
    WHERE list_has_any(items, sought)
)
SELECT segment, one, other, count(*) AS count
FROM (SELECT segment, one, unnest(items) AS other FROM (SELECT *, unnest(held) AS one FROM holding WHERE (
    SELECT CASE
        WHEN max(len(held) * len(items)) > {{ most }}
            THEN error('wanted names so many items of one basket that its pairs would run away; name one item')
        ELSE true
    END
    FROM holding
)))
WHERE one <> other
GROUP BY ALL
{% endmacro %}

{% macro codes(counts, pairs) %}
SELECT
    CAST(row_number() OVER (ORDER BY segment ASC, count ASC, item ASC) AS INTEGER) AS code,
    CAST(dense_rank() OVER (ORDER BY {{ d.by_value("item") }} ASC) AS INTEGER) AS item_id,
    segment, item, count, total
FROM {{ counts }}
SEMI JOIN (SELECT segment, unnest([one, other]) AS item FROM {{ pairs }}) AS paired USING (segment, item)
{% endmacro %}

{% macro found(codes, pairs) %}
SELECT segment, [code] AS codes, count FROM {{ codes }}
UNION
SELECT pairs.segment, [least(x.code, y.code), greatest(x.code, y.code)], pairs.count
FROM {{ pairs }} AS pairs
JOIN {{ codes }} AS x ON x.segment = pairs.segment AND x.item = one
JOIN {{ codes }} AS y ON y.segment = pairs.segment AND y.item = other
{% endmacro %}

{% macro coded_bands(item_bands, codes) %}
SELECT {{ m.item_hash("code") }} AS id, band, bands.count
FROM {{ item_bands }} AS bands
JOIN {{ codes }} USING (segment, item)
{% endmacro %}

{% macro findings(passing) %}
SELECT id AS itemset, strength FROM {{ passing }} AS passing
{% endmacro %}

{#- As `show` orders them: those that would be findings, and then the rest. -#}
{% macro ordered(pairs, wanted, layout) %}
SELECT * EXCLUDE (is_finding, basketsql_strength)
FROM {{ pairs }} AS pairs
SEMI JOIN {{ wanted }} USING (item)
ORDER BY
    basketsql_strength DESC NULLS LAST, CASE WHEN NOT is_finding THEN {{ surprise() }} END DESC,
    {{ "segment ASC NULLS LAST, " if layout.segments else "" }}item ASC, other ASC
{% endmacro %}
