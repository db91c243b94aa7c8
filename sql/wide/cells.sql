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

{#- The item in a cell. A frame turns whole numbers into floats in any column that has an empty cell. -#}
{% macro item_in(value, cell) -%}
{% set text %}trim({{ d.text(value) }}){% endset %}
{% if cell.column.kind == "float" %}
{% set whole %}CAST({{ value }} AS BIGINT){% endset %}
CASE WHEN {{ value }} = floor({{ value }}) AND abs({{ value }}) < 1e18 THEN {{ d.text(whole) }} ELSE {{ text }} END
{%- else %}
CASE WHEN {{ text }} NOT IN ('', {{ PADDING }})
            THEN {% if cell.ends_in_zero %}replace({{ text }}, '.0', ''){% else %}{{ text }}{% endif %} END
{%- endif %}
{%- endmacro %}
