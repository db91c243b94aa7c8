{#- Small questions about times and sequences. -#}

{#- Whether text is an interval that any date can be moved on by. -#}
{% macro is_interval(text) %}
SELECT TRY(TIMESTAMP '9999-12-31' + CAST({{ text | literal }} AS INTERVAL)) >= TIMESTAMP '9999-12-31' AS is_valid
{% endmacro %}

{% macro gaps_meet(min_gap, most) %}
SELECT {{ min_gap }} <= {{ most }} AS is_possible
{% endmacro %}

{% macro largest_element(elements) %}
SELECT coalesce(max(len(codes)), 0) AS items FROM {{ elements }}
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
    SELECT id, count, (sum(count) OVER (ORDER BY id ASC) - count) // {{ size }} AS batch FROM {{ level }}
) AS running
GROUP BY batch
ORDER BY batch ASC
{% endmacro %}
