{#- The items, as extensions of the empty sequence. -#}
SELECT 0 AS prefix, 2 * code AS step, element, events.customer, horizon
FROM {{ events }} AS events
JOIN {{ elements }} USING (element)
