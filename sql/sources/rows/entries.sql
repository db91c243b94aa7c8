{#- Each item that a basket holds, maybe more than once. `kind` is 0 for a row's own item, n for its nth
    ancestor, and -1 for its class.

    key_1  item  parent_1        key_1  item          kind
    7      tea   drinks     ->   7      tea           0
                                 7      aisle=drinks  1 -#}
{% macro branch(relation, item, kind, condition) %}
SELECT
    {{ m.leading("segment", layout.segments) }}{{ m.leading("key", layout.keys) }}
    {%- for extra in layout.carried %}{{ "NULL AS label" if kind and extra == "label" else extra }}, {% endfor +%}
    {{ item }} AS item, {{ kind }} AS kind
FROM {{ relation }} AS rows
WHERE {{ m.has_key(layout) }} AND {{ condition }}
{%- endmacro %}
{% set own_item = m.as_text("item", layout.own_column) if layout.parents or layout.target else "item" %}
{{ branch(layout.own_items, own_item, 0, "gives_item") }}
{% for name in layout.parents %}
{% set parent = "parent_" ~ loop.index %}
UNION ALL
{% set has_parent %}gives_item AND {{ parent }} IS NOT NULL{% endset %}
{{ branch(layout.rows, m.column_item(name, parent), loop.index, has_parent) }}
{% endfor %}
{% if layout.target %}
UNION ALL
{{ branch(layout.rows, m.column_item(layout.target, "class"), -1, "class IS NOT NULL") }}
{% endif %}
