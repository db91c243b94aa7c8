{#- The `by` columns of a result table. On a page they are text, called segment_n. -#}
{% macro by(names, table) %}{% for name in names %}{{ table }}.{{ name | identifier }}, {% endfor %}{% endmacro %}

{% macro keys(names, table) -%}
{% for name in names %}{{ d.text(table ~ "." ~ name | identifier) }} AS segment_{{ loop.index }}, {% endfor %}
{%- endmacro %}

{% macro in_order(names) %}{% for name in names %}segment_{{ loop.index }} ASC NULLS LAST, {% endfor %}{% endmacro %}
