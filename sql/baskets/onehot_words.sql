{#- What a one-hot cell says. -#}
{% macro word(value) %}lower(trim({{ d.text(value) }})){% endmacro %}

{% macro is_held(value, column) -%}
{% if column.kind == "boolean" %}{{ value }}
{%- elif column.is_number %}{{ value }} > 0
{%- else %}({{ word(value) }} IN ('true', 't', 'yes', 'y') OR {{ d.try_number(word(value)) }} > 0){% endif %}
{%- endmacro %}

{% macro is_unclear(value) -%}
{{ word(value) }} NOT IN ('true', 't', 'yes', 'y', 'false', 'f', 'no', 'n', '', '?', '-', 'na', 'n/a', 'null', 'nan')
AND {{ d.try_number(word(value)) }} IS NULL
{%- endmacro %}
