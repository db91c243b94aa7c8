{#- Measures, from four counts: n baskets, a with the antecedent, c with the consequent, and both. -#}
{% macro lift(both, a, c, n) %}(CAST({{ both }} AS DOUBLE) * {{ n }}) / (CAST({{ a }} AS DOUBLE) * {{ c }}){% endmacro %}

{#- The Wilson lower bound of confidence at z = 1.96, over the consequent's support. -#}
{% macro lift_low(both, a, c, n) -%}
({{ both }} + 1.9208e0 - 1.96e0 * sqrt({{ both }} * (({{ a }} - {{ both }}) / {{ a }}) + 0.9604e0)) / ({{ a }} + 3.8416e0) / ({{ c }} / {{ n }})
{%- endmacro %}
