{#- The elements that hold all the items of each one-element sequence.

    Reads: sides, events, elements.
    Makes: id, element, customer, horizon.
    A row is a sequence of one element, and an element that holds it. -#}
{% import "sequences/steps.sql" as sequence %}
SELECT id, element, customer, horizon
FROM (
    SELECT id, element
    FROM (SELECT id, {{ d.len("steps") }} AS items, {{ d.each("steps") }} AS step FROM {{ sides }}) AS members
    JOIN {{ events }} AS events ON code = {{ sequence.code("step") }}
    GROUP BY id, items, element
    HAVING count(*) = items
) AS held
JOIN {{ elements }} USING (element)
ORDER BY id ASC
