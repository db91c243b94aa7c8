{#- What a cell of a wide table says. -#}
{% set PADDING = "'NA', 'N/A', 'NaN', 'nan', 'None', 'NULL'" %}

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

{#- The item in a cell. -#}
{% macro item_in(value, cell) -%}
{% set text %}trim({{ d.text(value) }}){% endset %}
{% if cell.column.kind == "float" %}
{{ m.whole_as_text(value) }}
{%- else %}
CASE WHEN {{ text }} NOT IN ('', {{ PADDING }})
            THEN {% if cell.ends_in_zero %}replace({{ text }}, '.0', ''){% else %}{{ text }}{% endif %} END
{%- endif %}
{%- endmacro %}
