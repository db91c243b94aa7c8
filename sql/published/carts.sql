{#- Carts as rows of (key, text), with the segment's columns where the carts have them.

    Reads: relation.
    Makes: key_n, segment_n, text.
    A row is one item of one cart. -#}
SELECT
{% for key in keys %}
    {{ key.sql }} AS key_{{ loop.index }},
{% endfor %}
{% for place, term in segments.items() %}
    {{ m.plain(term.sql, term.column) }} AS segment_{{ place }},
{% endfor %}
    {% set one %}{% if item.column.element %}unnest({{ item.sql }}){% else %}{{ item.sql }}{% endif %}{% endset %}
    decode(encode({{ m.as_text(one, item.column) }})) AS text
FROM {{ relation }}
