{#- How well `other` goes with an item. Its `share` is its part of all that baskets hold. Its `gain` is how much
    larger a part it has among the item's companions. -#}

{#- An item's companions are taken to include this many usual baskets, so that a few odd ones say little. -#}
{% set USUAL_BASKETS = 30 %}

{#- `weight` is what the other has of the item's `paired` baskets, which are those that hold a companion. -#}
{% macro gain(weight, paired, share) -%}
({{ m.real(weight) }} / {{ m.UNIT }} - {{ paired }} * {{ share }}) / ({{ paired }} + {{ USUAL_BASKETS }})
{%- endmacro %}

{#- The log of a likelihood ratio. By gain alone the best sellers would lead every list, and by lift the rarest. -#}
{% macro score(gain, share) %}({{ share }} + {{ gain }}) * ln(1 + {{ gain }} / {{ share }}) - {{ gain }}{% endmacro %}

{#- The rows of a relation with the best scores for each owner, numbered as `rank`. -#}
{% macro best(relation, owner, top, score="score") -%}
(
    SELECT * FROM (
        SELECT *, row_number() OVER (PARTITION BY {{ owner }} ORDER BY {{ score }} DESC, other DESC) AS rank
        FROM {{ relation }}
    ) AS ranked
    WHERE rank <= {{ top }}
)
{%- endmacro %}
