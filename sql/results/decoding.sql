{#- Steps read results/lookups.sql in a query with no other join: a planner that put those lists into a
    hash table would copy them for every row. -#}
{% macro ids(codes) %}list_sort(list_select(ids_by_code, {{ codes }})){% endmacro %}

{#- A value as it goes into rule_id. With its length in front, no text can be mistaken for two. -#}
{% macro token(value) -%}
coalesce(length(CAST({{ value }} AS VARCHAR)) || ':' || CAST({{ value }} AS VARCHAR), '-')
{%- endmacro %}
