{#- The source's selected rows, under names of our own: segment_n, key_n, item, label and so on. -#}
SELECT
{% if numbered %}
    {{ d.any_id() }} AS key_1,
{% endif %}
{% for name, term in terms.items() %}
    {% if term.column.is_zoned and name.startswith(("parent_", "class", "label", "cell_")) %}
    {{ m.as_text(term.sql, term.column) }} AS {{ name }},
    {% else %}
    {{ m.plain(term.sql, term.column, name.startswith(("key_", "customer"))) }} AS {{ name }},
    {% endif %}
{% endfor %}
    {{ item_where.sql if item_where else "true" }} AS gives_item
FROM {{ relation }}
{% if where %}
WHERE {{ where.sql }}
{% endif %}
