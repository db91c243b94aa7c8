{#- Small questions about a source's rows. -#}

{#- A text that no way of writing numbers explains. -#}
{% macro not_a_number(value, relation) %}
SELECT {{ value }} AS written
FROM {{ relation }}
WHERE translate({{ d.text(value) }}, '0123456789.,+- ', '') <> ''
LIMIT 1
{% endmacro %}

{#- Tries a predicate on the first rows. -#}
{% macro try_predicate(predicate, relation) %}
SELECT {{ predicate }} AS is_met FROM {{ relation }} LIMIT 100
{% endmacro %}

{#- A row for which a predicate is neither true nor false, if there is one. -#}
{% macro undecided_row(relation, predicate, span) %}
SELECT 1 AS found FROM {{ relation }} WHERE {{ predicate }} IS NULL AND {{ span or "true" }} LIMIT 1
{% endmacro %}

{#- The rows that a predicate cannot decide in the baskets that it picks; but none if it decides on two rows
    of one basket, since it then reads a column of the lines and not of the order. -#}
{% macro lost_lines(keys, predicate, relation, span) %}
SELECT CASE WHEN max(decided) = 1 THEN sum(rows - decided) FILTER (WHERE picked > 0) END AS lost
FROM (
    SELECT count(*) AS rows, count(is_met) AS decided, count(*) FILTER (WHERE is_met) AS picked
    FROM (
        SELECT {% for key in keys %}{{ key.sql }} AS key_{{ loop.index }}, {% endfor %}{{ predicate }} AS is_met
        FROM {{ relation }}
        WHERE {{ span or "true" }}
    ) AS judged
    GROUP BY {{ m.numbered("key", keys | length) }}
) AS baskets
{% endmacro %}

{#- A table of minimum supports. All but a DOUBLE is read as text, so that a FLOAT's 0.05 stays 0.05. -#}
{% macro support_table(item, support, relation) %}
SELECT DISTINCT
    {{ d.text(item.name | identifier) }} AS item,
    {% set share = support.name | identifier %}
    {{ share if support.type.upper().startswith("DOUBLE") else d.text(share) }} AS support
FROM {{ relation }}
{% endmacro %}

{#- The columns that are mostly filled in, and in which each value belongs to one customer, judged on the first rows.
    With few customers, any column may be like that. -#}
{% macro personal_columns(rows, columns) %}
WITH sample AS {{ d.MATERIALIZED }}(SELECT * FROM {{ rows }} AS rows WHERE customer IS NOT NULL LIMIT 10000)
{% for column in columns %}
SELECT {{ column | literal }} AS name
FROM (
    SELECT min({{ d.text("customer") }}) AS one, max({{ d.text("customer") }}) AS other, count(*) AS rows
    FROM sample WHERE {{ column }} IS NOT NULL GROUP BY {{ column }}
) AS owners
HAVING count(DISTINCT one) >= 5 AND bool_and(one = other) AND 2 * sum(rows) > (SELECT count(*) FROM sample)
{{ "" if loop.last else "UNION ALL" }}
{% endfor %}
{% endmacro %}

{% macro keyless(rows, keys) %}
SELECT count(*) AS rows FROM {{ rows }} WHERE NOT ({{ m.all_present("key", keys) }})
{% endmacro %}
