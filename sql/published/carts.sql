{#- Carts as rows of (key, text), with the segment's columns where the carts have them. -#}
SELECT
{% for key in keys %}
    {{ key.sql }} AS key_{{ loop.index }},
{% endfor %}
{% for place, term in segments.items() %}
    {{ m.plain(term.sql, term.column) }} AS segment_{{ place }},
{% endfor %}
    {% set one = "unnest({})".fill(item.sql) if item.column.element else item.sql %}
    decode(encode({{ m.as_text(one, item.column) }})) AS text
FROM {{ relation }}
