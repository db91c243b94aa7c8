{#- What the first bitmaps stand for. A part is a head and one later item, or where bitmaps are shared, a segment and
    one item. Any itemset's bitmap is the AND of its parts'. -#}

{% macro _members(itemsets, is_shared) -%}
(
    SELECT id, {{ d.at("codes", 1) }} AS prefix, {{ d.each("codes" if is_shared else d.after("codes", 1)) }} AS sibling
    FROM {{ itemsets }}
    WHERE {{ d.len("codes") }} > 1
) AS members
{%- endmacro %}

{% macro _is_the_part(is_shared) -%}
parts.sibling = members.sibling{{ "" if is_shared else " AND parts.prefix = members.prefix" }}
{%- endmacro %}

{% macro of_items(items) %}
SELECT code AS itemset, -segment AS prefix, code AS sibling FROM {{ items }}
{% endmacro %}

{% macro of_itemsets(itemsets) %}
SELECT CAST({{ d.row_id("prefix, sibling") }} AS INTEGER) AS itemset, prefix, sibling
FROM (SELECT DISTINCT prefix, sibling FROM {{ _members(itemsets, false) }}) AS pairs
{% endmacro %}

{#- With bands, each head also has a part for each of those; see slice.sql.

    Reads: parts, items, baskets.
    Makes: itemset, prefix, sibling, band.
    A row is one part. -#}
{% macro listed(parts, items, baskets, has_bands, highest) %}
SELECT itemset, prefix, sibling, CAST(NULL AS INTEGER) AS band FROM {{ parts }} AS parts
{% if has_bands %}
UNION ALL
SELECT
    CAST((SELECT max(itemset) FROM {{ parts }} AS parts) + {{ d.row_id("prefix, band") }} AS INTEGER),
    prefix, band + {{ highest }}, band
FROM (
    SELECT DISTINCT prefix, items.segment FROM {{ parts }} AS parts JOIN {{ items }} AS items ON code = sibling
) AS heads
JOIN (SELECT DISTINCT segment, band FROM {{ baskets }} WHERE band > 1) AS bands USING (segment)
{% endif %}
{% endmacro %}

{#- One of these itemsets that has a part with no bitmap. -#}
{% macro lacking(itemsets, parts, is_shared) %}
SELECT id FROM {{ _members(itemsets, is_shared) }}
WHERE NOT EXISTS (SELECT 1 FROM {{ parts }} AS parts WHERE {{ _is_the_part(is_shared) }})
LIMIT 1
{% endmacro %}

{#- Reads: itemsets, parts.
    Makes: id, head, parts.
    A row is one itemset of several items. -#}
{% macro wanted(itemsets, parts, is_shared) %}
SELECT id, min(parts.prefix) AS head, {{ d.gather("parts.itemset") }} AS parts
FROM {{ _members(itemsets, is_shared) }}
JOIN {{ parts }} AS parts ON {{ _is_the_part(is_shared) }}
GROUP BY id
{% endmacro %}

{% macro lengths(wanted) %}
SELECT {{ d.len("wanted.parts") }} AS length FROM {{ wanted }} AS wanted GROUP BY 1 ORDER BY 1 ASC
{% endmacro %}
