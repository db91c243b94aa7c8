{#- Join and prune, as in GSP: x less its first item must be y less its last.

    <ab, c> and <b, cd>   ->   <ab, cd>

    Under max_gap, leaving out a whole middle element can break a gap, so that subsequence need not be
    frequent and proves nothing.

    Reads: level.
    Makes: prefix, step.
    A row is a frequent sequence and one step more. -#}
{% import "sequences/steps.sql" as sequence %}
WITH joined AS MATERIALIZED (
    SELECT x.id AS prefix, y.steps[-1] AS step, list_append(x.steps, y.steps[-1]) AS steps
    FROM (
        SELECT id, steps, {{ sequence.without("steps", 1) }} AS rest
        FROM {{ level }}
        WHERE id BETWEEN {{ first }} AND {{ last }}
    ) AS x
    JOIN {{ level }} AS y ON y.steps[:-2] = x.rest
),
pruned AS (
    SELECT prefix, step
    FROM (SELECT *, unnest(range(2, {{ k }})) AS place FROM joined) AS removals
    WHERE {{ "(steps[place] % 2 = 1 OR steps[place + 1] % 2 = 1)" if has_max_gap else "true" }}
        AND NOT EXISTS (
            SELECT 1
            FROM {{ level }} AS frequent
            WHERE frequent.steps = {{ sequence.without("removals.steps", "place") }}
        )
)
SELECT prefix, step FROM joined ANTI JOIN pruned USING (prefix, step)
