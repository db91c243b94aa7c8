{#- The sequences of the tree that lie inside a longer one of these. Each is read as a customer's history, and the
    tree is followed through it, so the work does not grow with all the subsequences that it has.

    Reads: tree, sequences.
    Makes: steps, count.
    A row is a sequence, with the count of one that holds it. -#}
WITH RECURSIVE held AS MATERIALIZED (
    SELECT
        holder, length, step // 2 AS code,
        count(*) FILTER (WHERE step % 2 = 0) OVER (PARTITION BY holder ORDER BY place ASC) AS element
    FROM (
        SELECT node AS holder, len(steps) AS length, unnest(steps) AS step, generate_subscripts(steps, 1) AS place
        FROM {{ tree }}
        SEMI JOIN {{ sequences }} AS sequences USING (steps)
        -- Those that are only one item longer have been dealt with.
        WHERE len(steps) > 2 AND {{ m.in_part("node", part) }}
    ) AS placed
),
matched AS (
    SELECT holder, length, node, element FROM held JOIN {{ tree }} ON parent = 0 AND step = 2 * code
    UNION
    SELECT holder, length, tree.node, element
    FROM (
        SELECT held.*, node AS parent, 2 * code + CAST(held.element = matched.element AS INTEGER) AS step
        FROM matched
        JOIN held ON held.holder = matched.holder AND held.element >= matched.element
    ) AS extended
    JOIN {{ tree }} AS tree USING (parent, step)
)
SELECT DISTINCT tree.steps, holders.count
FROM matched
JOIN {{ tree }} AS tree USING (node)
JOIN (SELECT node, count FROM {{ tree }} JOIN {{ sequences }} AS sequences USING (steps)) AS holders
    ON holders.node = holder
WHERE len(tree.steps) < length
