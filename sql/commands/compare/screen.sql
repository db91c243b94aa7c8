{#- What a comparison leads with. -#}
{% set itemset = d.sorted(d.concat("antecedent", "consequent")) %}

{% macro totals(changes) %}
SELECT count(change) AS changed, count(growth_z) AS tested FROM {{ changes }}
{% endmacro %}

{#- The itemsets that changed, each as one rule: one that shows a change in the link if there is any, and then the most
    confident of those with the fewest items on the right. -#}
{% macro changed(changes, by, only_findings) %}
{% set segment %}{% for name in by %}{{ name | identifier }}, {% endfor %}{% endset %}
SELECT
    {{ segment }}rule, change, count_before, count_after, growth, growth_z, z,
    greatest(abs(z), abs(growth_z)) AS basketsql_strength
FROM (
    SELECT *, row_number() OVER (
        PARTITION BY {{ segment }}{{ itemset }}
        ORDER BY
            change IN ('stronger', 'weaker') DESC, {{ d.len("consequent") }} ASC,
            greatest(confidence_before, confidence_after) DESC, rule ASC
    ) AS basketsql_place
    FROM {{ changes }} AS changes
    WHERE change IS NOT NULL{{ " AND is_finding" if only_findings else "" }}
) AS placed
WHERE basketsql_place = 1
{% endmacro %}

{#- The items that grew most clearly, and those that shrank. -#}
{% macro movers(items, most) %}
SELECT change, label, total
FROM (
    SELECT
        change, label, count(*) OVER (PARTITION BY change) AS total,
        row_number() OVER (PARTITION BY change ORDER BY max(abs(growth_z)) DESC, label ASC) AS place
    FROM {{ items }} AS items
    WHERE change IS NOT NULL
    GROUP BY change, label
) AS ranked
WHERE place <= {{ most }}
ORDER BY change ASC, place ASC
{% endmacro %}

{% macro changed_items(items) %}
SELECT *, abs(growth_z) AS basketsql_strength FROM {{ items }} AS items WHERE change IS NOT NULL
{% endmacro %}
