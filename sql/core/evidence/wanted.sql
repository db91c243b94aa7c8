{#- The itemsets under small ids, a head's together, in batches of about `size` baskets.

    Reads: found.
    Makes: itemset, id, codes, batch.
    A row is one itemset. -#}
SELECT
    id AS itemset, CAST(row_number() OVER sorted AS INTEGER) AS id, codes,
    CAST({{ d.div("(sum(count) OVER sorted) - count", size) }} AS INTEGER) AS batch
FROM (SELECT id, {{ d.sorted("codes") }} AS codes, count FROM {{ found }} AS found) AS itemsets
WINDOW sorted AS (ORDER BY {{ d.at("codes", 1) }} ASC, id ASC)
