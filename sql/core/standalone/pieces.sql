{#- Where one statement differs from a run. -#}

{#- coding/listed.sql for DuckDB, without a lambda's index: dialect_compatibility_mode changes where that starts. -#}
{% macro listed(entries, layout) %}
SELECT 1 AS segment, CAST(0 AS SMALLINT) AS doublings, list_sort(list_distinct(list(code)), 'ASC') AS codes
FROM {{ entries }} AS entries
GROUP BY {{ m.numbered("key", layout.keys) }}
{% endmacro %}

{#- One statement cannot try again with other fingerprints, so it stops rather than be wrong. -#}
{% macro checked_lattice(lattice) %}
SELECT id, segment, codes, count, is_found
FROM (SELECT *, count(*) OVER (PARTITION BY id) AS alike FROM {{ lattice }}) AS checked
WHERE CASE WHEN alike = 1 THEN true ELSE {{ d.fail("'two itemsets share a fingerprint; use basketsql mine'") }} END
{% endmacro %}

{% macro all_levels(levels) %}
{% for level in levels %}
SELECT DISTINCT segment, codes, count FROM {{ level }}{{ "" if loop.last else " UNION ALL" }}
{% endfor %}
{% endmacro %}
