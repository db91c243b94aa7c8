{#- Where each sequence can end, and the furthest that it may then reach. -#}
SELECT code AS id, code, element, events.customer, horizon
FROM {{ events }} AS events
JOIN {{ elements }} USING (element)
ORDER BY id ASC
