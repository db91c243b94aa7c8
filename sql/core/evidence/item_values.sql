{#- What each item of an itemset brought in, over the baskets that hold the whole itemset.

    Reads: occurrences, members, amounts.
    Makes: itemset, code, value.
    A row is one item of one itemset. -#}
SELECT itemset, code, value
FROM (
    SELECT member, sum(value) AS value
    FROM {{ occurrences }} AS occurrences
    JOIN {{ members }} AS members USING (id)
    JOIN {{ amounts }} AS amounts
        ON {{ d.same_pair("amounts.code", "amounts.basket", "members.code", "occurrences.basket") }}
    GROUP BY member
) AS sums
JOIN {{ members }} USING (member)
