{#- Where in a customer's history each sequence can end. -#}
{% import "sequences/steps.sql" as sequence %}

{#- Where each sequence can end, and the furthest that it may then reach.

    Reads: events, elements.
    Makes: id, code, element, customer, horizon.
    A row is an item and an element that holds it. -#}
{% macro of_items(events, elements) %}
SELECT code AS id, code, element, events.customer, horizon
FROM {{ events }} AS events
JOIN {{ elements }} USING (element)
ORDER BY id ASC
{% endmacro %}

{% macro of_batch(ends, first, last, wanted) %}
SELECT * FROM {{ ends }} WHERE id BETWEEN {{ first }} AND {{ last }}
{% if wanted %}
    AND id IN (SELECT prefix FROM {{ wanted }})
{% endif %}
{% endmacro %}

{#- The sequences that some candidate extends.

    Reads: level, candidates.
    Makes: id, prefix, step.
    A row is one sequence. -#}
{% macro needed(level, candidates) %}
SELECT id, prefix, step FROM {{ level }} WHERE id IN (SELECT prefix FROM {{ candidates }})
{% endmacro %}

{#- Where each needed sequence can end.

    Reads: extended, needed.
    Makes: id, code, element, customer, horizon.
    A row is a sequence and an element in which it ends. -#}
{% macro of_extensions(extended, needed) %}
SELECT id, {{ sequence.code("step") }} AS code, element, customer, horizon
FROM {{ extended }} AS extended
JOIN {{ needed }} AS needed USING (prefix, step)
{% endmacro %}
