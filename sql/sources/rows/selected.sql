{#- The source's selected rows, under names of our own: segment_n, key_n, item, label and so on.

    Reads: relation.
    Makes: segment_n, key_n, item, listed, cell_n, parent_n, class, label, one_per, customer, value, time, visit,
    day_number, allowed_n, is_eligible, meets_holdout, periods, gives_item.
    A row is one row of the source. -#}
SELECT
{% if numbered %}
    {{ d.any_id() }} AS key_1,
{% endif %}
{% for name, term in terms.items() %}
    {% if term.column.is_zoned and name.startswith(("parent_", "class", "label", "cell_", "allowed_")) %}
    {{ m.as_text(term.sql, term.column) }} AS {{ name }},
    {% else %}
    {{ m.plain(term.sql, term.column, name.startswith(("key_", "customer"))) }} AS {{ name }},
    {% endif %}
{% endfor %}
    {{ item_where.sql if item_where else "true" }} AS gives_item
FROM {{ relation }}
WHERE {{ where.sql if where else "true" }}
{% if span %}
    AND {{ span }}
{% endif %}
{% if "periods" in terms %}
    AND {{ terms.periods.sql }} IS NOT NULL
{% endif %}
{% if basket_where and keys %}
    {% set key = keys | map(attribute="sql") | joined %}
    AND ({{ key }}) IN (SELECT {{ key }} FROM {{ relation }}
        WHERE {{ basket_where.sql }}{{ " AND " ~ span if span else "" }})
{% elif basket_where %}
    AND {{ basket_where.sql }}
{% endif %}
