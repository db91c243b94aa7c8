{#- The most common pair that may meet, frequent or not, for a range of heads.

    Reads: suffixes, items.
    Makes: codes, count.
    A row is the best pair of one range. -#}
SELECT {{ d.list("head, other") }} AS codes, counted.count
FROM (
    SELECT head, other, {{ m.count_baskets(is_merged) }} AS count
    FROM (SELECT head, doublings, {{ d.each("tail") }} AS other FROM {{ suffixes }} AS suffixes) AS pairs
    GROUP BY head, other
) AS counted
JOIN {{ items }} AS a ON a.code = head
JOIN {{ items }} AS b ON b.code = other
WHERE a.min_count IS NOT NULL AND {{ m.may_meet("a", "b", bans) }}
ORDER BY counted.count DESC, head ASC, other ASC
LIMIT 1
