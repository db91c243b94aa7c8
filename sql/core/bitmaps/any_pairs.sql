{#- The pairs of a head and another item that these itemsets are made of.

    Reads: itemsets.
    Makes: itemset, prefix, sibling.
    A row is a head and one other item. -#}
SELECT CAST({{ d.row_id("prefix, sibling") }} AS INTEGER) AS itemset, prefix, sibling
FROM (
    SELECT DISTINCT *
    FROM (
        SELECT {{ d.at("codes", 1) }} AS prefix, {{ d.each(d.after("codes", 1)) }} AS sibling FROM {{ itemsets }}
    ) AS members
) AS pairs
