{#- An itemset's bitmap is the AND of its parents'.

    Reads: bitmaps, needed.
    Makes: itemset, block, wn.
    A row is one block of one itemset's bitmap. -#}
{% import "bitmaps/words.sql" as bits %}
SELECT * FROM (
    SELECT
        needed.itemset, x.block,
{{ bits.anded(["x", "y"], words) }}
    FROM {{ bitmaps }} AS x
    JOIN {{ needed }} AS needed ON needed.prefix = x.itemset
    JOIN {{ bitmaps }} AS y ON {{ d.same_pair("y.itemset", "y.block", "needed.sibling", "x.block") }}
    {% if blocks.of > 1 %}
    WHERE {{ m.in_part("x.block", blocks) }} AND {{ m.in_part("y.block", blocks) }}
    {% endif %}
    {{ d.ONCE_A_ROW }}
) AS anded
WHERE {{ bits.holds_any(words) }}
