{#- Itemsets as the bitmaps whose AND they are: their pairs' where bitmaps are projected, else their items'.

    Reads: itemsets, pairs.
    Makes: id, head, parts.
    A row is one itemset. -#}
{% if pairs is defined %}
SELECT id, min(prefix) AS head, {{ d.gather("pairs.itemset") }} AS parts
FROM (
    SELECT id, {{ d.at("codes", 1) }} AS prefix, {{ d.each(d.after("codes", 1)) }} AS sibling FROM {{ itemsets }}
) AS itemsets
JOIN {{ pairs }} AS pairs USING (prefix, sibling)
GROUP BY id
{% else %}
SELECT id, codes AS parts FROM {{ itemsets }} WHERE {{ d.len("codes") }} > 1
{% endif %}
