{#- Each way to add one item: in a later element, or in the element that the sequence ends in.

    Reads: reach, events, ends, wanted.
    Makes: prefix, step, element, customer, horizon.
    A row is a longer sequence and an element in which it ends. -#}
SELECT extensions.* FROM (
    SELECT id AS prefix, 2 * events.code AS step, element, events.customer, horizon
    FROM {{ reach }} AS reach
    JOIN {{ events }} AS events USING (element)
    UNION ALL
    SELECT id, 2 * events.code + 1, element, events.customer, horizon
    FROM {{ ends }} AS ends
    JOIN {{ events }} AS events USING (element)
    WHERE events.code > ends.code
) AS extensions
{% if wanted %}
JOIN {{ wanted }} AS wanted ON wanted.prefix = extensions.prefix AND wanted.step = extensions.step
{% endif %}
