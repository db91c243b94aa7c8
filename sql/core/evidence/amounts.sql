{#- What each basket spent on each item. Repeated lines are added up here, once, so no join can repeat them.

    Reads: entries, baskets.
    Makes: code, basket, value.
    A row is one item of one basket. -#}
SELECT code, basket, {{ m.exact_sum("value", type) }} AS value
FROM {{ entries }} AS entries
JOIN {{ baskets }} AS baskets ON baskets.segment = entries.segment{{ m.and_same_key(layout, "entries", "baskets") }}
GROUP BY code, basket
