{#- Small questions about the source and its baskets. -#}

{#- Some items that differ only in letter case. -#}
{% macro case_variants(counts) %}
SELECT min(item) AS first, max(item) AS last
FROM {{ counts }}
GROUP BY {{ d.lower("item") }}
HAVING min(item) <> max(item)
ORDER BY 1 ASC
LIMIT 3
{% endmacro %}

{#- About how many different baskets there are. -#}
{% macro different_baskets(baskets, has_sizes) %}
SELECT {{ d.about_distinct(d.concat("codes", d.list("band")) if has_sizes else "codes") }} AS different
FROM {{ baskets }}
{% endmacro %}

{#- The basket with the most frequent items. -#}
{% macro largest_basket(layout, entries) %}
SELECT {{ m.key_text(layout) }} AS basket, count(DISTINCT code) AS size
FROM {{ entries }} AS entries
GROUP BY segment, {{ m.numbered("key", layout.keys) }}
ORDER BY size DESC, basket ASC
LIMIT 1
{% endmacro %}

{#- The most common item that got no code. -#}
{% macro nearest_item(counts, items) %}
SELECT coalesce(label, {{ d.text("item") }}) AS name, count, total
FROM {{ counts }} AS counts
WHERE item IS NOT NULL
    AND NOT EXISTS (
        SELECT 1
        FROM {{ items }} AS items
        WHERE items.item = counts.item AND items.segment = counts.segment AND items.count >= items.lowest
    )
ORDER BY {{ m.real("count") }} / total DESC, count DESC, item ASC
LIMIT 1
{% endmacro %}

{#- What the commonest items are called. -#}
{% macro labels(counts) %}
SELECT coalesce(label, item_text) AS label FROM {{ counts }}
WHERE item IS NOT NULL
GROUP BY 1
ORDER BY max(count) DESC, 1 ASC
LIMIT 5000
{% endmacro %}
