{#- Steps read results/lookups.sql in a query with no other join: a planner that put those lists into a
    hash table would copy them for every row. -#}
{% macro ids(codes) %}list_sort(list_select(ids_by_code, {{ codes }}), 'ASC'){% endmacro %}

{#- A relation's keys, with its codes as `items`, and if asked as printable `text` and as `tokens` for rule_id. -#}
{% macro decoded(relation, keys, items, names, lookups, with_text=false) -%}
SELECT
        {{ keys }}, list_select(items_by_id, ids) AS items
    {% if with_text %}
        , array_to_string(list_select(names_by_id, ids), ', ') AS text
        , array_to_string(list_select(tokens_by_id, ids), '') AS tokens
    {% endif %}
    FROM (SELECT *, {{ ids("codes") }} AS ids FROM {{ relation }} AS coded, {{ lookups }}) AS sorted
{%- endmacro %}
