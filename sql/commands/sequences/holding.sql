{#- The elements that hold all the items of each one-element sequence.

    Reads: sides, events, elements.
    Makes: id, element, customer, horizon.
    A row is a sequence of one element, and an element that holds it. -#}
SELECT id, element, customer, horizon
FROM (
    SELECT id, element
    FROM (SELECT id, len(steps) AS items, unnest(steps) // 2 AS code FROM {{ sides }}) AS members
    JOIN {{ events }} USING (code)
    GROUP BY id, items, element
    HAVING count(*) = items
) AS held
JOIN {{ elements }} USING (element)
ORDER BY id ASC
