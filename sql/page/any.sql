{#- What the report reads from any result. -#}
{% import "page/segment_columns.sql" as page %}

{% macro columns(table, by, names) %}
SELECT {{ page.keys(by, "rows") }}{{ names | map("identifier") | joined }} FROM {{ table }} AS rows
{% endmacro %}

{#- The rows that are among the first few by any of these measures, or that meet a condition. -#}
{% macro tops(table, measures, top, always) %}
SELECT * FROM (
    SELECT *
{% for measure in measures %}
        , row_number() OVER (ORDER BY {{ measure }} DESC NULLS LAST, rule ASC) AS basketsql_{{ loop.index }}
{% endfor %}
    FROM {{ table }} AS rows
) AS placed
WHERE least({{ range(1, measures | length + 1) | each("basketsql_{}") | joined }}) <= {{ top }} OR {{ always }}
{% endmacro %}

{% macro labels(items) %}
SELECT item, max(label) AS label, max(count) AS count FROM {{ items }} AS items GROUP BY item
{% endmacro %}

{% macro of_chosen(table, chosen, lists) %}
SELECT * FROM {{ table }} AS rows
{% for list in lists %}
{{ "WHERE" if loop.first else "OR" }}
    {{ d.overlap(list, "(SELECT " ~ d.gather("item") ~ " FROM " ~ chosen ~ " AS chosen)") }}
{% else %}
WHERE item IN (SELECT item FROM {{ chosen }} AS chosen)
{% endfor %}
{% endmacro %}
