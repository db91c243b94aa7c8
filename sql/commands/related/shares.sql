{#- Reads: items, baskets.
    Makes: code, share, paired, popularity.
    A row is one item, with its place among the best sellers. See related/scores.sql. -#}
SELECT
    items.code, {{ m.real("count") }} / {{ m.real("sum(count) OVER ()") }} AS share,
    count - coalesce(alone, 0) AS paired, row_number() OVER (ORDER BY count DESC, item_id ASC) AS popularity
FROM {{ items }} AS items
LEFT JOIN (
    SELECT {{ d.at("codes", 1) }} AS code, {{ m.count_baskets(true) }} AS alone
    FROM {{ baskets }}
    WHERE {{ d.len("codes") }} = 1
    GROUP BY 1
) AS singles ON singles.code = items.code
