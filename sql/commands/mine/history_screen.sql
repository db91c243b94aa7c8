{#- NAME_history as people read it. -#}

{#- A run's place among these. -#}
{% macro place(runs) -%}
CASE run_id{% for run in runs %} WHEN {{ run | literal }} THEN {{ loop.index }}{% endfor %} END
{%- endmacro %}

{#- A row for each finding of these runs, which come oldest first, with its count in each. -#}
{% macro courses(history, by, runs, gone) %}
{% set segment %}{% for name in by %}{{ name | identifier }}, {% endfor %}{% endset %}
SELECT
    {{ segment }}rule, basketsql_counts AS counts, adjusted_lift,
    CASE
{% if gone %}
        WHEN finding_id IN ({{ gone | map("literal") | joined }}) THEN 'gone'
{% endif %}
        WHEN basketsql_was_new AND basketsql_is_current THEN 'new'
        ELSE ''
    END AS news,
    NOT basketsql_is_current AS basketsql_is_over, rank AS basketsql_rank, finding_id AS basketsql_id
FROM (SELECT *, {{ place(runs) }} AS basketsql_place FROM {{ history }} AS history) AS history
JOIN (
    SELECT
        finding_id, max({{ place(runs) }}) AS basketsql_place, bool_or(is_new) AS basketsql_was_new,
        bool_or(run_id = {{ runs[-1] | literal }}) AS basketsql_is_current,
        concat_ws(' '
{% for run in runs %}
            {% set count %}max(count) FILTER (WHERE run_id = {{ run | literal }}){% endset %}
            , coalesce({{ d.text(count) }}, '-')
{% endfor %}
        ) AS basketsql_counts
    FROM {{ history }}
    WHERE run_id IN ({{ runs | map("literal") | joined }})
    GROUP BY finding_id
) AS courses USING (finding_id, basketsql_place)
{% endmacro %}

{#- The rows of the findings that hold an item, named by its value or by its label in this run. -#}
{% macro of_item(history, text, items, column, replaced) %}
SELECT * FROM {{ history }} AS history
WHERE ({{ d.contains("items", text | literal) }} OR finding_id IN (
    SELECT finding_id
    FROM (SELECT finding_id, {{ d.each("items") }} AS item_text FROM {{ history }}) AS members
    WHERE item_text IN (SELECT {{ m.as_text("item", column) }} FROM {{ items }} WHERE label = {{ text | literal }})
))
{% if replaced %}
    AND run_id NOT IN ({{ replaced | map("literal") | joined }})
{% endif %}
{% endmacro %}
