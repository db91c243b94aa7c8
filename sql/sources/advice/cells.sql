{#- How a cell of the sample is read. -#}

{#- A number, with or without a currency's sign, and with either decimal mark. -#}
{% macro number(text) -%}
{% set bare %}trim(translate({{ text }}, ',−$€£¥', '.-')){% endset %}
CASE WHEN length({{ text }}) < 19 AND translate({{ bare }}, '0123456789.-', '') = ''
    THEN CAST({{ d.try_number(bare) }} AS {{ d.DOUBLE }}) END
{%- endmacro %}

{% macro is_placeholder(text) -%}
{{ text }} IN ('NONE', 'None', 'NULL', 'null', 'N/A', 'NA', 'NaN', 'nan', 'UNKNOWN', 'Unknown', '?', '-')
{%- endmacro %}

{#- Text that sorts as a counter does, with 9 before 10. -#}
{% macro in_order(text) %}lpad({{ text }}, 40, ' '){% endmacro %}

{#- The rows in an order that has nothing to do with the source's, and is the same on every run. -#}
{% set SHUFFLED = "(line * line * 7919 + line * 104729) % 1000003, line" %}

{#- Several columns as one value, which is NULL if any of them is. -#}
{% macro together(places) %}{{ places | each("cell_{}") | joined(" || '|' || ") }}{% endmacro %}
