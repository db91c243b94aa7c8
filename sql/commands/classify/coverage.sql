{#- What the columns that a classifier's rules use hold: in its training rows, and in new ones. -#}

{#- Where any value will do, as in a column that is cut, all values are read as one. -#}
{% macro _value(used) -%}
{% if not used.has_names %}CASE WHEN {{ used.sql }} IS NOT NULL THEN '' END
{%- elif used.column.kind == "float" %}{{ m.whole_as_text(used.sql) }}
{%- else %}{{ m.as_text(used.sql, used.column) }}{% endif %}
{%- endmacro %}

{#- The commonest values, each with the number of all values and the share of rows that have none. -#}
{% macro seen(used, most) %}
SELECT
    value, count(value) OVER () AS different,
    sum(CASE WHEN value IS NULL THEN rows ELSE 0 END) OVER () / {{ m.real("sum(rows) OVER ()") }} AS blank
FROM (SELECT {{ _value(used) }} AS value, count(*) AS rows FROM {{ used.rows }} AS rows GROUP BY 1) AS counted
ORDER BY value IS NULL ASC, rows DESC, value ASC
LIMIT {{ most }}
{% endmacro %}

{#- Unless `known` has every value, only one that is a known one spelt otherwise is sure to be unseen. -#}
{% macro new(used, known, is_complete) %}
{% set listed = d.list((known or [none]) | map("literal") | joined) %}
{% set texts = d.transform(listed, d.text("element")) %}
SELECT
    coalesce(sum(rows), 0) AS rows, coalesce(sum(rows) FILTER (WHERE value IS NULL), 0) AS blank,
    coalesce(sum(rows) FILTER (WHERE is_unseen), 0) AS unseen, min(value) FILTER (WHERE is_unseen) AS example
FROM (
    SELECT
        *,
        value IS NOT NULL AND NOT coalesce({{ d.contains(texts, "value") }}, false)
{% if not is_complete %}
            AND {{ d.contains(d.transform(texts, "lower(trim(element))"), "lower(trim(value))") }}
{% endif %}
            AS is_unseen
    FROM (SELECT {{ _value(used) }} AS value, count(*) AS rows FROM {{ used.rows }} AS rows GROUP BY 1) AS counted
) AS judged
{% endmacro %}

{% macro named(classifier) %}
SELECT DISTINCT item FROM (SELECT {{ d.each("antecedent") }} AS item FROM {{ classifier }}) AS named
{% endmacro %}
