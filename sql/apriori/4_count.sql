{#- Count: a basket holds a candidate if it holds both the itemsets that were joined to make it.

    Reads: `candidates`, from step 3; and `bitmaps`,
    which give each itemset of L(k-1) a 1 for each basket that
    holds it.
    Makes: left_id, right_id, count.
    A row is one candidate, with the number of baskets that hold it.

    12     1 1 0 1
    13     0 1 1 1
    123    0 1 0 1    AND the two, and count the ones: 2

    A long bitmap is stored in several rows, or blocks, so the rows are joined block by block and added up. The
    bitmaps of L(2) are made from the baskets, in bitmaps/. After that, a frequent candidate's AND is its own bitmap.
    They usually leave out the baskets that lack the first item; by hand, using all baskets gives the same count. -#}
{% import "bitmaps/words.sql" as bits %}
{% import "levels/tuning.sql" as tuning %}
SELECT
    left_id, right_id,
    {{ bits.count(["x", "y"], words, is_merged) }} AS count
FROM {{ bitmaps }} AS x
JOIN {{ candidates }} AS candidates ON candidates.left_id = x.itemset
JOIN {{ bitmaps }} AS y ON {{ d.same_pair("y.itemset", "y.block", "right_id", "x.block") }}
{{ tuning.where_in_parts(blocks, part) }}
GROUP BY left_id, right_id
