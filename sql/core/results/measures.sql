{#- Measures, from four counts: n baskets, a with the antecedent, c with the consequent, and both. -#}
{% macro lift(both, a, c, n) %}({{ m.real(both) }} * {{ n }}) / ({{ m.real(a) }} * {{ c }}){% endmacro %}

{#- The Wilson lower bound of confidence, at z = 1.96. -#}
{% macro confidence_low(both, a) -%}
({{ m.real(both) }} + 1.9208e0
        - 1.96e0 * sqrt({{ both }} * (CAST({{ a }} - {{ both }} AS {{ d.DOUBLE }}) / {{ a }}) + 0.9604e0))
        / ({{ m.real(a) }} + 3.8416e0)
{%- endmacro %}

{% macro lift_low(both, a, c, n) %}{{ confidence_low(both, a) }} / ({{ m.real(c) }} / {{ n }}){% endmacro %}

{% macro _excess(both, a, c, n) -%}
CAST({{ m.big(both) }} * {{ n }} - {{ m.big(a) }} * {{ c }} AS {{ d.DOUBLE }})
{%- endmacro %}

{#- Those that the option `measures` can ask for, each under its own name. Each is NULL where it is undefined. -#}
{% macro adjusted_lift(both, a, c, n) %}{{ both }} / expectations.expected{% endmacro %}

{% macro jaccard(both, a, c, n) %}{{ m.real(both) }} / ({{ a }} + {{ c }} - {{ both }}){% endmacro %}

{% macro cosine(both, a, c, n) %}{{ both }} / sqrt({{ m.real(a) }} * {{ c }}){% endmacro %}

{% macro kulczynski(both, a, c, n) %}({{ m.real(both) }} / {{ a }} + {{ m.real(both) }} / {{ c }}) / 2{% endmacro %}

{% macro certainty(both, a, c, n) %}{{ _excess(both, a, c, n) }} / {{ a }} / nullif({{ n }} - {{ c }}, 0){% endmacro %}

{% macro zhang(both, a, c, n) -%}
{{ _excess(both, a, c, n) }}
        / nullif(greatest({{ m.real(both) }} * ({{ n }} - {{ a }}), {{ m.real(a) }} * ({{ c }} - {{ both }})), 0)
{%- endmacro %}

{% macro chi_square(both, a, c, n) -%}
{{ n }} * pow({{ _excess(both, a, c, n) }}, 2)
        / {{ a }} / {{ c }} / nullif({{ n }} - {{ a }}, 0) / nullif({{ n }} - {{ c }}, 0)
{%- endmacro %}

{% macro odds_ratio(both, a, c, n) -%}
CASE
        WHEN {{ both }} < least({{ a }}, {{ c }})
            THEN {{ m.real(both) }} * ({{ n }} - {{ a }} - {{ c }} + {{ both }})
                / ({{ a }} - {{ both }}) / ({{ c }} - {{ both }})
        WHEN {{ n }} > greatest({{ a }}, {{ c }}) THEN {{ m.real("'Infinity'") }}
    END
{%- endmacro %}
