{#- Numbered columns, such as the key_1, key_2 and segment_1 of a basket. -#}

{#- "key_1, key_2" -#}
{% macro numbered(name, count) -%}
{% for n in range(1, count + 1) %}{{ name }}_{{ n }}{{ "" if loop.last else ", " }}{% endfor %}
{%- endmacro %}

{#- "key_1, key_2, ": the same, where another column follows. -#}
{% macro leading(name, count, table="") -%}
{% for n in range(1, count + 1) %}{{ table }}{{ "." if table else "" }}{{ name }}_{{ n }}, {% endfor %}
{%- endmacro %}

{% macro all_present(name, count) -%}
{% for n in range(1, count + 1) %}{{ name }}_{{ n }} IS NOT NULL{{ "" if loop.last else " AND " }}{% endfor %}
{%- endmacro %}

{% macro has_key(layout) %}{{ all_present("key", layout.keys) }}{% endmacro %}

{#- These two continue a join's condition. NULL is a segment like any other. -#}
{% macro and_same_segment(layout, left, right) -%}
{% for n in range(1, layout.segments + 1) %}
 AND {{ d.same(left ~ ".segment_" ~ n, right ~ ".segment_" ~ n) }}
{%- endfor %}
{%- endmacro %}

{% macro and_same_key(layout, left, right) -%}
{% for n in range(1, layout.keys + 1) %} AND {{ left }}.key_{{ n }} = {{ right }}.key_{{ n }}{% endfor %}
{%- endmacro %}

{#- The `by` columns under their own names, as each result table starts. -#}
{% macro segment_columns(layout) -%}
{% for name in layout.segment_names %}segments.segment_{{ loop.index }} AS {{ name | identifier }}, {% endfor %}
{%- endmacro %}

{#- The keys under their own names, where another column follows. A key with no name is left out. -#}
{% macro named_keys(names) -%}
{% for name in names %}{% if name %}key_{{ loop.index }} AS {{ name | identifier }}, {% endif %}{% endfor %}
{%- endmacro %}

{#- A source's value as we keep it. Frames write a missing number as NaN. -#}
{% macro plain(value, column, is_key=false) -%}
{% if column.kind == "float" %}nullif({{ value }}, CAST('NaN' AS {{ column.type }}))
{%- else %}{{ d.kept(value, column, is_key) }}{% endif %}
{%- endmacro %}
