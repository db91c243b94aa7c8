{#- The baskets that hold some items and pairs. A run reads these from its bitmaps. -#}

{% macro occurrences(baskets, wanted, column) %}
SELECT id, {{ column }}
FROM (SELECT {{ column }}, codes, {{ d.each("codes") }} AS first FROM {{ baskets }}) AS entries
JOIN (
    SELECT id, {{ d.at("codes", 1) }} AS first, {{ d.at("codes", d.len("codes")) }} AS last FROM {{ wanted }}
) AS wanted USING (first)
WHERE {{ d.contains("codes", "last") }}
{% endmacro %}

{% macro in_bands(baskets, wanted) %}
SELECT id, band, count(*) AS count FROM ({{ occurrences(baskets, wanted, "band") }}) AS occurrences GROUP BY id, band
{% endmacro %}
