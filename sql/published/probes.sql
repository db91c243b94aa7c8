{#- Small questions about a published result. -#}

{% macro latest_runs(runs, limit) %}
SELECT
    {{ d.text("finished_at") }} AS finished_at, {{ d.text("options") }} AS options, {{ d.text("summary") }} AS summary,
    format_version
FROM {{ runs }} AS runs
ORDER BY runs.finished_at DESC
LIMIT {{ limit }}
{% endmacro %}

{% macro labels(items) %}
SELECT label FROM {{ items }} GROUP BY label ORDER BY max(count) DESC, label ASC LIMIT 5000
{% endmacro %}

{% macro unmatched(matched) %}
SELECT text FROM {{ matched }} AS matched WHERE item IS NULL
{% endmacro %}

{% macro variety(pairs) %}
SELECT count(DISTINCT item) AS asked, count(CASE WHEN other_label <> {{ d.text("other") }} THEN 1 END) AS labelled
FROM {{ pairs }} AS pairs
{% endmacro %}

{% macro has_labels(items) %}
SELECT count(*) AS labelled FROM {{ items }} AS items WHERE label <> {{ d.text("item") }}
{% endmacro %}
