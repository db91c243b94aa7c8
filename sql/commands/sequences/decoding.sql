{% import "sequences/steps.sql" as sequence %}

{#- Steps as a list of elements, each a sorted list of item ids. -#}
{% macro elements(steps) -%}
list_transform(
            list_zip({{ sequence.openings(steps) }}, {{ sequence.openings(steps) }}[2:] || [len({{ steps }}) + 1]),
            lambda bounds: list_sort(
                list_select(ids_by_code, list_transform({{ steps }}[bounds[1]:bounds[2] - 1], lambda step: step // 2)),
                'ASC'
            )
        )
{%- endmacro %}

{% macro values(elements) %}list_transform({{ elements }}, lambda ids: list_select(items_by_id, ids)){% endmacro %}

{% macro text(elements) -%}
array_to_string(
    list_transform({{ elements }}, lambda ids: array_to_string(list_select(names_by_id, ids), ', ')), ' -> '
)
{%- endmacro %}
