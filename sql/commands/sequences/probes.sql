{#- Small questions about times and sequences. -#}

{#- These two run on DuckDB, so that an interval is read in one way whatever the engine. This has no row unless
    the text is an interval that any date can be moved on by. -#}
{% macro parts_of_interval(text) %}
SELECT
    12 * year(span) + month(span) AS months, day(span) AS days, hour(span) AS hours, minute(span) AS minutes,
    microsecond(span) AS microseconds
FROM (SELECT TRY_CAST({{ text | literal }} AS INTERVAL) AS span)
WHERE TRY(TIMESTAMP '9999-12-31' + span) >= TIMESTAMP '9999-12-31'
{% endmacro %}

{% macro gaps_meet(least, most) %}
SELECT CAST({{ least | literal }} AS INTERVAL) <= CAST({{ most | literal }} AS INTERVAL) AS is_possible
{% endmacro %}

{% macro largest_element(elements) %}
SELECT coalesce(max({{ d.len("codes") }}), 0) AS items FROM {{ elements }}
{% endmacro %}

{% macro commonest_item(counts) %}
SELECT coalesce(label, item_text) AS name, count, total
FROM {{ counts }}
WHERE item IS NOT NULL
ORDER BY count DESC, item ASC
LIMIT 1
{% endmacro %}

{#- Ranges of sequences that about `size` customers support between them. -#}
{% macro batches(size, level) %}
SELECT min(id) AS first, max(id) AS last, CAST(sum(count) AS BIGINT) AS supporters
FROM (
    SELECT id, count, {{ d.div("sum(count) OVER (ORDER BY id ASC) - count", size) }} AS batch FROM {{ level }}
) AS running
GROUP BY batch
ORDER BY batch ASC
{% endmacro %}
