{#- Where one statement differs from a run. -#}

{#- coding/listed.sql for DuckDB, without a lambda's index: dialect_compatibility_mode changes where that starts. -#}
{% macro listed(entries, layout, has_sizes, keep_keys) %}
{% set key = m.numbered("key", layout.keys) %}
SELECT
    segment, {{ key ~ ", " if keep_keys else "" }}CAST(0 AS SMALLINT) AS doublings,
{% if has_sizes %}
    {{ m.band("len(codes)") }} AS band, list_filter(codes, lambda code: code > 0) AS
{% endif %}
    codes
FROM (
    SELECT
        {{ "" if layout.segments else "1 AS " }}segment, {{ key }},
        list_sort(list_distinct(list(code)), 'ASC') AS codes
    FROM {{ entries }} AS entries
    GROUP BY {{ "segment, " if layout.segments else "" }}{{ key }}
) AS gathered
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

{% macro total(segments) %}
SELECT CAST(sum(total) AS BIGINT) FROM {{ segments }}
{% endmacro %}
