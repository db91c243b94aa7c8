{#- Every side and whole of a rule, in each period that has all its items.

    Reads: rules, segments, items.
    Makes: id, pair, period, ids, codes.
    A row is one itemset in one period of one segment. -#}
WITH wanted AS (
    SELECT row_number() OVER () AS id, pair, period, segment, ids
    FROM (SELECT DISTINCT pair, unnest([antecedent, consequent, whole]) AS ids FROM {{ rules }}) AS itemsets
    JOIN {{ segments }} USING (pair)
),
coded AS (
    SELECT id, {{ d.gather_set("code") }} AS codes
    FROM (SELECT id, segment, unnest(ids) AS item_id FROM wanted) AS members
    JOIN {{ items }} USING (segment, item_id)
    GROUP BY id
)
SELECT id, pair, period, ids, codes FROM wanted JOIN coded USING (id) WHERE len(codes) = len(ids)
