{#- Small questions about a published result. -#}

{% macro latest_runs(runs, limit) %}
SELECT
    {{ d.text("finished_at") }} AS finished_at, {{ d.text("options") }} AS options, {{ d.text("summary") }} AS summary,
    format_version
FROM {{ runs }} AS runs
ORDER BY runs.finished_at DESC
LIMIT {{ limit }}
{% endmacro %}
