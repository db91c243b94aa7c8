{#- An itemset's bitmap is the AND of its parents'.

    Reads: bitmaps, needed.
    Makes: itemset, block, wn.
    A row is one block of one itemset's bitmap. -#}
{% import "bitmaps/words.sql" as bits %}
SELECT * FROM (
    SELECT
        needed.itemset, x.block,
    {% for word in range(words) %}
        {{ bits.common(["x", "y"], word) }} AS w{{ word }}{{ "" if loop.last else "," }}
    {% endfor %}
    FROM {{ bitmaps }} AS x
    JOIN {{ needed }} AS needed ON needed.prefix = x.itemset
    JOIN {{ bitmaps }} AS y ON {{ d.same_pair("y.itemset", "y.block", "needed.sibling", "x.block") }}
    {% if blocks.of > 1 %}
    WHERE {{ m.in_part("x.block", blocks) }} AND {{ m.in_part("y.block", blocks) }}
    {% endif %}
) AS anded
WHERE ({{ range(words) | each("w{}") | joined(" | ") }}) <> 0
