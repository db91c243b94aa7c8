{#- Small questions about the lattice. -#}

{% macro collisions(lattice) %}
SELECT count(*) - count(DISTINCT id) AS collisions FROM {{ lattice }}
{% endmacro %}

{#- The lattice's itemsets that are the run's answer. -#}
{% macro answer(lattice) %}
SELECT * FROM {{ lattice }} WHERE is_found
{% endmacro %}
