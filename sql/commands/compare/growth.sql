{#- How an itemset's share of the baskets has changed. These read count_before, count_after, n_before and n_after. -#}

{% macro _support(period) %}{{ m.real("count_" ~ period) }} / nullif(n_{{ period }}, 0){% endmacro %}

{% macro ratio() -%}
CASE
        WHEN {{ _support("before") }} = 0 THEN {{ m.real("'Infinity'") }}
        ELSE {{ _support("after") }} / ({{ _support("before") }})
    END
{%- endmacro %}

{#- The signed root of the likelihood-ratio statistic for the two supports, over the root of `alike`. -#}
{% macro z() -%}
{% set usual %}({{ m.real("count_before + count_after") }} / (n_before + n_after)){% endset %}
sign({{ _support("after") }} - {{ _support("before") }}) * sqrt(greatest(0, 2 * (0
{% for p in ["before", "after"] %}
            + {{ m.log_ratio("count_" ~ p, "n_" ~ p ~ " * " ~ usual) }}
            + {{ m.log_ratio("n_" ~ p ~ " - count_" ~ p, "n_" ~ p ~ " * (1 - " ~ usual ~ ")") }}
{% endfor %}
        )) / alike)
{%- endmacro %}

{#- With no `bar` to pass, nothing is a change. -#}
{% macro change(bar, has_link) -%}
{% if bar %}
    {% set least = m.real(bar | literal) %}
CASE
    {% if has_link %}
        WHEN z >= {{ least }} THEN 'stronger'
        WHEN -z >= {{ least }} THEN 'weaker'
    {% endif %}
        WHEN growth_z >= {{ least }} THEN 'grew'
        WHEN -growth_z >= {{ least }} THEN 'shrank'
    END
{%- else %}{{ d.text("NULL") }}{% endif %}
{%- endmacro %}
