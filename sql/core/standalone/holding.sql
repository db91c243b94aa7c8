{#- The baskets that hold some items and pairs. A run reads these from its bitmaps. -#}

{% macro occurrences(baskets, wanted, column) %}
{% set ends -%}
(SELECT id, {{ d.at("codes", 1) }} AS first, {{ d.at("codes", d.len("codes")) }} AS last FROM {{ wanted }})
{%- endset %}
SELECT id, {{ column }}
FROM (
    -- An item alone is its pair with itself.
    SELECT {{ column }}, first, {{ d.each(d.after("codes", "(place - 1)")) }} AS last
    FROM (SELECT {{ column }}, codes, {{ d.each_placed("codes", "first") }} FROM {{ baskets }}) AS entries
    WHERE first IN (SELECT first FROM {{ d.smaller_side(ends) }} AS wanted)
) AS pairs
JOIN {{ d.smaller_side(ends) }} AS wanted USING (first, last)
{% endmacro %}

{% macro in_bands(baskets, wanted) %}
SELECT id, band, count(*) AS count FROM ({{ occurrences(baskets, wanted, "band") }}) AS occurrences GROUP BY id, band
{% endmacro %}
