{#- Writing NAME_history. -#}

{#- A run's rows. `segments` has a name for each `by` column, and its type if it must be stored as text. -#}
{% macro rows(judged, segments, run_id, finished_at, as_of) %}
SELECT
    {{ d.text(run_id | literal) }} AS run_id, {{ d.timestamp(finished_at | literal) }} AS finished_at,
{% for name, as_text in segments %}
    {% set value = "segment_" ~ loop.index %}
    {{ m.as_text(value, as_text) if as_text else value }} AS {{ name | identifier }},
{% endfor %}
    rule_id, rule, rank, CAST(count AS BIGINT) AS count, CAST(total AS BIGINT) AS total_baskets,
    {{ m.real("adjusted_lift") }} AS adjusted_lift, finding_id, texts AS items, CAST(customers AS BIGINT) AS customers,
    is_new, support_before, peak_support, CAST({{ as_of | literal }} AS DATE) AS as_of
FROM {{ judged }} AS judged
{% endmacro %}

{#- The runs that have rows, the latest first. -#}
{% macro runs(history) %}
SELECT run_id FROM {{ history }} WHERE run_id IS NOT NULL GROUP BY run_id ORDER BY max(finished_at) DESC, run_id ASC
{% endmacro %}

{#- A condition. -#}
{% macro of_runs(ids) %}
run_id IN ({{ ids | map("literal") | joined }})
{% endmacro %}
