{#- Where in a customer's history each sequence can end. -#}

{#- Where each sequence can end, and the furthest that it may then reach. -#}
{% macro of_items(events, elements) %}
SELECT code AS id, code, element, events.customer, horizon
FROM {{ events }} AS events
JOIN {{ elements }} USING (element)
ORDER BY id ASC
{% endmacro %}

{% macro of_batch(ends, first, last, wanted) %}
SELECT * FROM {{ ends }} WHERE id BETWEEN {{ first }} AND {{ last }}{{ " AND id IN (SELECT prefix FROM {})".fill(wanted) if wanted else "" }}
{% endmacro %}

{#- The sequences that some candidate extends. -#}
{% macro needed(level, candidates) %}
SELECT id, prefix, step FROM {{ level }} WHERE id IN (SELECT prefix FROM {{ candidates }})
{% endmacro %}

{#- Where each needed sequence can end. -#}
{% macro of_extensions(extended, needed) %}
SELECT id, step // 2 AS code, element, customer, horizon FROM {{ extended }} AS extended JOIN {{ needed }} USING (prefix, step)
{% endmacro %}
