{#- Every beginning of these sequences, as a tree: a node is its parent and one step more. The root is 0.

    Reads: sequences.
    Makes: node, parent, step, steps.
    A row is one beginning. -#}
WITH nodes AS MATERIALIZED (
    SELECT row_number() OVER () AS node, steps
    FROM (
        SELECT DISTINCT steps[:length] AS steps
        FROM (SELECT steps, unnest(range(1, len(steps) + 1)) AS length FROM {{ sequences }} AS sequences) AS cuts
    ) AS different
)
SELECT own.node, coalesce(shorter.node, 0) AS parent, own.steps[-1] AS step, own.steps
FROM nodes AS own
LEFT JOIN nodes AS shorter ON shorter.steps = own.steps[:-2]
