{#- Level 1: count the baskets that hold each item.

    Reads: `baskets`, a sorted list of codes for each basket; and `codes`, the items that may be frequent.
    Makes: the columns that it reads from `codes`, with min_count, count, rows, pairs, longest, weights.
    A row is one item of one segment.

    baskets             code  count
    [1, 2]         ->   1     2
    [1, 2, 3]           2     3
    [2, 3]              3     2

    In a plain run `needed_as_head` is the minimum count. `min_count` copies it, or is NULL if the item falls short.
    The last four columns only estimate the work to come. The next steps take these rows as L(1). -#}
{% import "levels/tuning.sql" as tuning %}
WITH placed AS (
    -- A row for each item of each basket.
    SELECT doublings, {{ d.len("codes") }} AS size, {{ d.each_placed("codes", "code") }} FROM {{ baskets }}
),
counted AS (
    SELECT code, {{ m.count_baskets(is_merged) }} AS count, {{ tuning.work_ahead() }}
    FROM placed
    GROUP BY code
)
SELECT
    codes.*, CASE WHEN count >= needed_as_head THEN needed_as_head END AS min_count,
    count, rows, pairs, longest, weights
FROM {{ codes }} AS codes
JOIN counted ON counted.code = codes.code
