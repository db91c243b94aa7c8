{#- Lists of codes as lists of items. Ids are in the order of the items' values, and sort faster. -#}
{% macro ids(codes, items) -%}
list_sort(list_select((SELECT list(item_id ORDER BY code) FROM {{ items }}), {{ codes }}))
{%- endmacro %}

{% macro looked_up(column, ids, names) -%}
list_select((SELECT list({{ column }} ORDER BY item_id) FROM {{ names }}), {{ ids }})
{%- endmacro %}

{#- A value as it goes into rule_id. With its length in front, no text can be mistaken for two. -#}
{% macro token(value) -%}
coalesce(length(CAST({{ value }} AS VARCHAR)) || ':' || CAST({{ value }} AS VARCHAR), '-')
{%- endmacro %}
