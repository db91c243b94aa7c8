{#- Carts as rows of (key, text), with the segment's columns where the carts have them. -#}
SELECT
{% for key in keys %}
    {{ key.sql }} AS key_{{ loop.index }},
{% endfor %}
{% for place, term in segments.items() %}
    {{ term.sql }} AS segment_{{ place }},
{% endfor %}
    CAST({{ "unnest({})".fill(item.sql) if item.column.element else item.sql }} AS VARCHAR) AS text
FROM {{ relation }}
