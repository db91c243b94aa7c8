{#- Measures, from four counts: n baskets, a with the antecedent, c with the consequent, and both. -#}
{% macro lift(both, a, c, n) %}(CAST({{ both }} AS DOUBLE) * {{ n }}) / (CAST({{ a }} AS DOUBLE) * {{ c }}){% endmacro %}

{#- The Wilson lower bound of confidence at z = 1.96, over the consequent's support. -#}
{% macro lift_low(both, a, c, n) -%}
({{ both }} + 1.9208e0 - 1.96e0 * sqrt({{ both }} * (({{ a }} - {{ both }}) / {{ a }}) + 0.9604e0)) / ({{ a }} + 3.8416e0) / ({{ c }} / {{ n }})
{%- endmacro %}

{#- The measures that `measures` can ask for. Each is NULL where it is undefined. -#}
{% macro optional(name, both, a, c, n) -%}
{% set excess = "CAST({} * {} - {} * {} AS DOUBLE)".fill(m.big(both), n, m.big(a), c) %}
{% if name == "adjusted_lift" %}{{ both }} / nullif(expected, 0)
{%- elif name == "jaccard" %}{{ both }} / ({{ a }} + {{ c }} - {{ both }})
{%- elif name == "cosine" %}{{ both }} / sqrt(CAST({{ a }} AS DOUBLE) * {{ c }})
{%- elif name == "kulczynski" %}({{ both }} / {{ a }} + {{ both }} / {{ c }}) / 2
{%- elif name == "certainty" %}{{ excess }} / {{ a }} / nullif({{ n }} - {{ c }}, 0)
{%- elif name == "zhang" %}{{ excess }} / nullif(greatest(CAST({{ both }} AS DOUBLE) * ({{ n }} - {{ a }}), CAST({{ a }} AS DOUBLE) * ({{ c }} - {{ both }})), 0)
{%- elif name == "chi_square" %}{{ n }} * pow({{ excess }}, 2) / {{ a }} / {{ c }} / nullif({{ n }} - {{ a }}, 0) / nullif({{ n }} - {{ c }}, 0)
{%- elif name == "odds_ratio" %}CASE
        WHEN {{ both }} < least({{ a }}, {{ c }}) THEN CAST({{ both }} AS DOUBLE) * ({{ n }} - {{ a }} - {{ c }} + {{ both }}) / ({{ a }} - {{ both }}) / ({{ c }} - {{ both }})
        WHEN {{ n }} > greatest({{ a }}, {{ c }}) THEN CAST('Infinity' AS DOUBLE)
    END
{%- endif %}
{%- endmacro %}
