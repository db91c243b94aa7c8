{#- Where nothing limits how late the next element comes, a customer supports an extension if the item's
    last purchase is within reach of the sequence's earliest end. No element between need be visited. -#}
{% import "sequences/steps.sql" as sequence %}
SELECT extensions.* FROM (
    SELECT id AS prefix, 2 * lasts.code AS step, customer
    FROM ({{ sequence.earliest(ends, elements, has_min_gap) }}) AS earliest
    JOIN {{ lasts }} AS lasts USING (customer)
    WHERE lasts.element >= first_next
    UNION ALL
    SELECT DISTINCT id, 2 * events.code + 1, events.customer
    FROM {{ ends }} AS ends
    JOIN {{ events }} AS events USING (element)
    WHERE events.code > ends.code
) AS extensions
{% if wanted %}
JOIN {{ wanted }} AS wanted ON wanted.prefix = extensions.prefix AND wanted.step = extensions.step
{% endif %}
