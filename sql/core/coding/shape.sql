{#- The figures that strategies are chosen from. -#}
WITH by_segment AS (
    SELECT
        count(*) AS items, count(min_count) AS heads, sum(rows) AS entries,
        {{ m.real("sum(count)") }} / max(total) AS support,
        sum(rows) FILTER (WHERE count < lowest) AS infrequent_entries,
        sum(pairs) AS pairs, max(longest) AS longest, min(min_count) AS min_count, max(code) AS highest
    FROM {{ items }}
    GROUP BY segment
)
SELECT
    coalesce(sum(heads), 0) AS heads,
    coalesce(sum(entries), 0) AS entries,
    coalesce(sum(infrequent_entries), 0) AS infrequent_entries,
    coalesce(sum(pairs), 0) AS pairs,
    coalesce(sum({{ d.int_div("heads * (heads - 1)", 2) }} + heads * (items - heads)), 0) AS possible_pairs,
    coalesce(max(longest), 0) AS longest,
    coalesce(sum(support) / sum(items), 0) AS density,
    min(min_count) AS min_count,
    coalesce(max(highest), 0) AS highest
FROM by_segment
