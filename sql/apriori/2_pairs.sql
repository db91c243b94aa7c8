{#- Level 2, counted straight from the baskets: only pairs that occur are ever seen. -#}
WITH counted AS (
    SELECT head, other, {{ m.count_baskets(is_merged) }} AS count
    FROM (
        SELECT head, doublings, {{ d.each("tail") }} AS other FROM {{ suffixes }} AS suffixes WHERE head BETWEEN {{ first }} AND {{ last }}
    ) AS pairs
    GROUP BY head, other
    HAVING {{ m.count_baskets(is_merged) }} >= {{ min_count }}
)
SELECT head AS left_id, other AS right_id, counted.count
FROM counted
JOIN {{ items }} AS a ON a.code = head
{% if bans %}
JOIN {{ items }} AS b ON b.code = other
{% endif %}
WHERE counted.count >= a.min_count{{ " AND {}".fill(m.may_meet("a", "b", bans)) if bans else "" }}
