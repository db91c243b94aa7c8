{#- Level 2: count pairs straight from the baskets. Every two frequent items are a candidate, so nothing could be
    pruned, and this way only the pairs that occur are ever seen.

    Reads: `suffixes`, each item of a basket as `head`, with the items after it as `tail`; and `items`, from step 1.
    Makes: left_id, right_id, count, weight.
    A row is one frequent pair. The two ids are its items' codes. Step 5 turns these rows into L(2). Only
    `related` asks for a weight.

    basket         head  tail          left_id  right_id  count
    [1, 2, 3]  ->  1     [2, 3]    ->  1        2         2
                   2     [3]           (1 with 3, and 2 with 3, are counted once, which is too few)
    [1, 2]     ->  1     [2] -#}
{% import "levels/variants.sql" as variants %}
{% import "levels/tuning.sql" as tuning %}
{% set weight = variants.and_weight(is_weighted) %}
WITH each_pair AS (
    SELECT head, doublings, {{ d.each("tail") }} AS other{{ tuning.and_first_cell(array or sieve) }}{{ weight }}
    FROM {{ tuning.with_first_cell(suffixes, array, sieve) }} AS suffixes
),
counted AS (
    SELECT
        {{ tuning.its_codes(array) }},
        {{ m.count_baskets(is_merged) }} AS count{{ variants.and_summed_weight(is_weighted) }}
    FROM each_pair
    {{ tuning.where_crowded(sieve) }}
    GROUP BY {{ tuning.pair(array) }}
    HAVING {{ m.count_baskets(is_merged) }} >= {{ min_count }}
)
SELECT left_id, right_id, counted.count{{ weight }}
FROM counted
JOIN {{ items }} AS a ON a.code = left_id
{{ variants.join_for_bans(items, bans, b="right_id") }}
WHERE counted.count >= a.min_count {{ variants.and_not_banned(bans) }}
