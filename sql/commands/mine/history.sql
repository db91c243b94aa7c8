{#- Writing NAME_history. -#}

{#- A run's rows. `segments` has a name for each `by` column, and its type if it must be stored as text. -#}
{% macro rows(judged, segments, run_id, finished_at) %}
SELECT
    {{ d.text(run_id | literal) }} AS run_id, {{ d.timestamp(finished_at | literal) }} AS finished_at,
{% for name, as_text in segments %}
    {% set value = "segment_" ~ loop.index %}
    {{ m.as_text(value, as_text) if as_text else value }} AS {{ name | identifier }},
{% endfor %}
    rule_id, rule, rank, CAST(count AS BIGINT) AS count, CAST(total AS BIGINT) AS total_baskets,
    {{ m.real("adjusted_lift") }} AS adjusted_lift, finding_id, texts AS items, CAST(customers AS BIGINT) AS customers,
    is_new, support_before, peak_support
FROM {{ judged }} AS judged
{% endmacro %}

{#- The runs that have rows, but for the latest few. -#}
{% macro old_runs(history, kept) %}
SELECT run_id
FROM (
    SELECT run_id, row_number() OVER (ORDER BY max(finished_at) DESC, run_id ASC) AS place
    FROM {{ history }}
    GROUP BY run_id
) AS runs
WHERE place > {{ kept }} AND run_id IS NOT NULL
{% endmacro %}

{#- A condition. -#}
{% macro of_runs(ids) %}
run_id IN ({{ ids | map("literal") | joined }})
{% endmacro %}
