{#- Conditions that pick one part of a step that would not fit in memory whole. -#}

{% macro in_part(value, part) -%}
{% if part.of > 1 %}{{ d.part_of(value, part.of) }} = {{ part.number }}{% else %}true{% endif %}
{%- endmacro %}

{#- The same, to continue a condition. It is nothing at all where the step runs whole. -#}
{% macro and_in_part(value, part) %}{% if part.of > 1 %}AND {{ in_part(value, part) }}{% endif %}{% endmacro %}

{#- By ranges, which lets a table that is stored in key order skip all the other parts. -#}
{% macro in_key_part(keys, part, bounds) -%}
{% if bounds %}
    {% set limits -%}
    [{% for bound in bounds -%}
        CAST({{ bound.written | literal }} AS {{ bound.type }}){{ "" if loop.last else ", " }}
    {%- endfor %}]
    {%- endset %}
{% if part.number %}key_1 > {{ limits }}[{{ part.number }}]{% else %}true{% endif +%}
        AND {% if part.number < bounds | length %}key_1 <= {{ limits }}[{{ part.number + 1 }}]{% else %}true{% endif %}
{%- else %}{{ in_part(keys, part) }}{% endif %}
{%- endmacro %}

{#- For one of our own tables, by runs of rows. -#}
{% macro in_slice(part) -%}
{% if part.of > 1 %}rowid BETWEEN {{ part.first_row }} AND {{ part.last_row }}{% else %}true{% endif %}
{%- endmacro %}
