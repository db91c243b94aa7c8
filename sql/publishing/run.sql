{#- A run's row in NAME_runs. The time is UTC. -#}
SELECT *{% for name, figure in figures.items() %}, {{ figure }} AS {{ name | identifier }}{% endfor +%}
FROM (
    SELECT
        {{ run_id | literal }} AS run_id,
        {{ d.timestamp(finished_at | literal) }} AS finished_at,
        {{ d.json(options | literal) }} AS options,
        {{ d.json(summary | literal) }} AS summary,
        {{ format_version }} AS format_version
) AS run
