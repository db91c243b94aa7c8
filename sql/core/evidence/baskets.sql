{#- Baskets with ids, and what each is worth. -#}

{#- Baskets with an id that their customers and amounts can refer to.

    Reads: baskets.
    Makes: basket, segment, key_n, doublings, band, codes.
    A row is one basket. -#}
{% macro numbered(baskets) %}
SELECT {{ d.any_id() }} AS basket, * FROM {{ baskets }}
{% endmacro %}

{#- The selected rows with their basket's id. -#}
{% macro source_rows(layout, segments, baskets) %}
SELECT basket, rows.*
FROM {{ layout.rows }} AS rows
JOIN {{ segments }} AS segments ON true{{ m.and_same_segment(layout, "rows", "segments") }}
JOIN {{ baskets }} AS baskets ON baskets.segment = segments.segment{{ m.and_same_key(layout, "rows", "baskets") }}
{% endmacro %}

{#- Reads: rows.
    Makes: basket, value.
    A row is one basket, with the value of all its rows. -#}
{% macro basket_values(type, rows) %}
SELECT basket, {{ m.exact_sum("value", type) }} AS value FROM {{ rows }} AS rows GROUP BY basket
{% endmacro %}
