{#- Steps read results/lookups.sql in a query with no other join: a planner that put those lists into a
    hash table would copy them for every row. -#}
{% macro ids(codes) %}list_sort(list_select(ids_by_code, {{ codes }}), 'ASC'){% endmacro %}

{% macro _by_lookup(relation, keys, lookups, with_text) -%}
SELECT
        {{ keys }}, list_select(items_by_id, ids) AS items
    {% if with_text %}
        , array_to_string(list_select(names_by_id, ids), ', ') AS text
        , array_to_string(list_select(tokens_by_id, ids), '') AS tokens
    {% endif %}
    FROM (SELECT *, {{ ids("codes") }} AS ids FROM {{ relation }} AS coded, {{ lookups }}) AS sorted
{%- endmacro %}

{#- Where indexing one long list costs its whole length for each row, lists are decoded by a join. -#}
{% macro _by_join(relation, keys, items, names, with_text) -%}
SELECT
        {{ keys }}, {{ d.gather_by("names.item", "names.item_id") }} AS items
    {% if with_text %}
        , {{ d.join(d.gather_by("name", "names.item_id"), "', '") }} AS text
        , {{ d.join(d.gather_by(m.token("names.item_text"), "names.item_id"), "''") }} AS tokens
    {% endif %}
    FROM (SELECT {{ keys }}, {{ d.each("codes") }} AS code FROM {{ relation }} AS coded) AS members
    JOIN (SELECT code, item_id FROM {{ items }}) AS ids ON ids.code = members.code
    JOIN {{ names }} AS names ON names.item_id = ids.item_id
    GROUP BY {{ keys }}
{%- endmacro %}

{#- A relation's keys, with its codes as `items`, and if asked as printable `text` and as `tokens` for rule_id. -#}
{% macro decoded(relation, keys, items, names, lookups, with_text=false) -%}
{{ _by_lookup(relation, keys, lookups, with_text) if lookups else _by_join(relation, keys, items, names, with_text) }}
{%- endmacro %}

{#- A row for each item on either side of some rules, which are known by `key`. -#}
{% macro sides_as_rows(rules, key, segment_names, names) -%}
{% set by %}{% for name in segment_names %}sides.{{ name | identifier }}, {% endfor %}{% endset %}
SELECT {{ by }}sides.{{ key }}, sides.side, sides.item, names.label
FROM (
{% for side in ["antecedent", "consequent"] %}
    SELECT {{ by }}{{ key }}, {{ side | literal }} AS side, {{ d.each(side) }} AS item FROM {{ rules }} AS sides
    {{ "" if loop.last else "UNION ALL" }}
{% endfor %}
) AS sides
JOIN {{ names }} AS names ON names.item = sides.item
{%- endmacro %}
