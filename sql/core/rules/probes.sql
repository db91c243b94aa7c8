{#- Small questions about the lattice. -#}

{% macro collisions(lattice) %}
SELECT count(*) - count(DISTINCT id) AS collisions FROM {{ lattice }}
{% endmacro %}

{% macro of_either(tables) %}
{% for table in tables %}
{{ "" if loop.first else "UNION ALL " }}SELECT itemset, antecedent, consequent FROM {{ table }}
{% endfor %}
{% endmacro %}

{#- The lattice's itemsets that are the run's answer. -#}
{% macro answer(lattice) %}
SELECT * FROM {{ lattice }} WHERE is_found
{% endmacro %}
