{#- Small questions about a published result. -#}

{#- Backfills are counted apart, so that they cannot hide the run whose tables are published. -#}
{% macro latest_runs(runs, limit) %}
SELECT
    {{ d.text("finished_at") }} AS finished_at, {{ d.text("options") }} AS options, {{ d.text("summary") }} AS summary,
    format_version
FROM (
    SELECT *, row_number() OVER (
        PARTITION BY {{ d.text("summary") }} LIKE '%"is_backfill": true%' ORDER BY finished_at DESC
    ) AS basketsql_place
    FROM {{ runs }} AS runs
) AS runs
WHERE basketsql_place <= {{ limit }}
ORDER BY runs.finished_at DESC
{% endmacro %}
