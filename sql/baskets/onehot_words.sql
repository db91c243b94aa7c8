{#- What a one-hot cell says. -#}
{% macro word(value) %}lower(trim(CAST({{ value }} AS VARCHAR))){% endmacro %}

{% macro is_held(value, column) -%}
{% if column.kind == "boolean" %}{{ value }}
{%- elif column.is_number %}{{ value }} > 0
{%- else %}({{ word(value) }} IN ('true', 't', 'yes', 'y') OR nullif(TRY_CAST({{ word(value) }} AS DOUBLE), 'NaN') > 0){% endif %}
{%- endmacro %}

{% macro is_unclear(value) -%}
{{ word(value) }} NOT IN ('true', 't', 'yes', 'y', 'false', 'f', 'no', 'n', '', '?', '-', 'na', 'n/a', 'null')
AND TRY_CAST({{ word(value) }} AS DOUBLE) IS NULL
{%- endmacro %}
