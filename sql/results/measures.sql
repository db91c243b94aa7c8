{#- Measures, from four counts: n baskets, a with the antecedent, c with the consequent, and both. -#}
{% macro lift(both, a, c, n) %}({{ m.real(both) }} * {{ n }}) / ({{ m.real(a) }} * {{ c }}){% endmacro %}

{#- The Wilson lower bound of confidence at z = 1.96, over the consequent's support. -#}
{% macro lift_low(both, a, c, n) -%}
({{ m.real(both) }} + 1.9208e0 - 1.96e0 * sqrt({{ both }} * ({{ m.real("{} - {}".fill(a, both)) }} / {{ a }}) + 0.9604e0)) / ({{ m.real(a) }} + 3.8416e0) / ({{ m.real(c) }} / {{ n }})
{%- endmacro %}

{#- The measures that `measures` can ask for. Each is NULL where it is undefined. -#}
{% macro optional(name, both, a, c, n) -%}
{% set excess = m.real("{} * {} - {} * {}".fill(m.big(both), n, m.big(a), c)) %}
{% if name == "adjusted_lift" %}{{ both }} / nullif(expected, 0)
{%- elif name == "jaccard" %}{{ m.real(both) }} / ({{ a }} + {{ c }} - {{ both }})
{%- elif name == "cosine" %}{{ both }} / sqrt({{ m.real(a) }} * {{ c }})
{%- elif name == "kulczynski" %}({{ m.real(both) }} / {{ a }} + {{ m.real(both) }} / {{ c }}) / 2
{%- elif name == "certainty" %}{{ excess }} / {{ a }} / nullif({{ n }} - {{ c }}, 0)
{%- elif name == "zhang" %}{{ excess }} / nullif(greatest({{ m.real(both) }} * ({{ n }} - {{ a }}), {{ m.real(a) }} * ({{ c }} - {{ both }})), 0)
{%- elif name == "chi_square" %}{{ n }} * pow({{ excess }}, 2) / {{ a }} / {{ c }} / nullif({{ n }} - {{ a }}, 0) / nullif({{ n }} - {{ c }}, 0)
{%- elif name == "odds_ratio" %}CASE
        WHEN {{ both }} < least({{ a }}, {{ c }}) THEN {{ m.real(both) }} * ({{ n }} - {{ a }} - {{ c }} + {{ both }}) / ({{ a }} - {{ both }}) / ({{ c }} - {{ both }})
        WHEN {{ n }} > greatest({{ a }}, {{ c }}) THEN {{ m.real("'Infinity'") }}
    END
{%- endif %}
{%- endmacro %}
