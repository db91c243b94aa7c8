{#- A run's row in NAME_runs. The time is UTC. -#}
SELECT
    {{ run_id | literal }} AS run_id,
    CAST({{ finished_at | literal }} AS TIMESTAMP) AS finished_at,
    CAST({{ options | literal }} AS JSON) AS options,
    CAST({{ summary | literal }} AS JSON) AS summary,
    {{ format_version }} AS format_version
