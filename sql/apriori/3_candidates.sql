{#- Join and prune: from L(k-1), the itemsets of k items that are worth counting.

    Reads: `level`, which is L(k-1) from step 5.
    Makes: left_id, right_id.
    A row is one candidate, named by the two rows of L(k-1) that were joined. It holds the items of both.

    Join two itemsets that differ only in their last item. Then prune: every subset of a frequent itemset is
    frequent, so drop a candidate if leaving out any one item gives an itemset that is not in L(k-1).

    L(3)                       join          prune
    123, 124, 134, 135, 234    1234, 1345    keep 1234; drop 1345, because 345 and 145 are not in L(3)

    Leaving out either of the last two items gives one of the joined rows, so those need no test. The other subsets
    are looked up by fingerprint. Two fingerprints that collide could only spare a candidate, which step 4 then
    counts like any other. -#}
{% import "levels/variants.sql" as variants %}
{% set x_last, y_last = "x.item_" ~ (k - 1), "y.item_" ~ (k - 1) %}
{% set candidate = m.with_item("x.fingerprint", y_last) %}
WITH joined AS (
    SELECT
        x.itemset AS left_id, y.itemset AS right_id, {{ m.leading("item", k - 2, "x") }}
        {{ candidate }} AS fingerprint
    FROM {{ level }} AS x
    JOIN {{ level }} AS y ON y.prefix = x.prefix AND {{ y_last }} > {{ x_last }}
    {{ variants.join_for_bans(items, bans, a=x_last, b=y_last) }}
    {{ variants.join_for_own_supports(items, heads_differ and k > 2) }}
    WHERE NOT x.is_implied AND NOT y.is_implied AND y.count >= x.min_count
        {{ variants.and_not_banned(bans) }} {{ m.and_in_part("x.itemset", part) }}
{% if k > 2 %}
        -- Prune by the subset without the first item.
        AND (
            {{ variants.may_be_rare_or(heads_differ) }}
            {{ m.without_item(candidate, "x.item_1") }} IN (SELECT fingerprint FROM {{ level }})
        )
{% endif %}
)
{% if k > 3 %}
-- Prune by the subsets without each item between the first and the last two.
{% set middle_items = d.list(range(2, k - 1) | each("item_{}") | joined) %}
, subsets AS (
    SELECT left_id, right_id, {{ m.without_item("fingerprint", "left_out") }} AS fingerprint
    FROM (SELECT left_id, right_id, fingerprint, {{ d.each(middle_items) }} AS left_out FROM joined) AS members
),
pruned AS (
    SELECT left_id, right_id FROM subsets
    WHERE NOT EXISTS (SELECT 1 FROM {{ level }} AS frequent WHERE frequent.fingerprint = subsets.fingerprint)
)
SELECT left_id, right_id FROM joined
WHERE NOT EXISTS (SELECT 1 FROM pruned WHERE pruned.left_id = joined.left_id AND pruned.right_id = joined.right_id)
{% else %}
SELECT left_id, right_id FROM joined
{% endif %}
