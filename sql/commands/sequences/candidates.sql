{#- Join and prune, as in GSP: x less its first item must be y less its last.

    <ab, c> and <b, cd>   ->   <ab, cd>

    Under max_gap, leaving out a whole middle element can break a gap, so that subsequence need not be
    frequent and proves nothing.

    Reads: level.
    Makes: prefix, step.
    A row is a frequent sequence and one step more. -#}
{% import "sequences/steps.sql" as sequence %}
WITH joined AS {{ d.MATERIALIZED }}(
    SELECT x.id AS prefix, y.step, {{ m.with_last("x.steps", "y.step") }} AS steps
    FROM (
        SELECT id, steps, {{ sequence.without("steps", 1) }} AS rest
        FROM {{ level }}
        WHERE id BETWEEN {{ first }} AND {{ last }}
    ) AS x
    JOIN {{ level }} AS y ON {{ sequence.but_last("y.steps") }} = x.rest
),
shortened AS (
    SELECT prefix, step, {{ sequence.without("steps", "place") }} AS steps
    FROM (SELECT *, {{ d.each_number(2, k - 1) }} AS place FROM joined) AS removals
{% if has_max_gap %}
    WHERE {{ d.at("steps", "place") }} % 2 = 1 OR {{ d.at("steps", "place + 1") }} % 2 = 1
{% endif %}
),
pruned AS (
    SELECT prefix, step FROM shortened
    WHERE NOT EXISTS (SELECT 1 FROM {{ level }} AS frequent WHERE frequent.steps = shortened.steps)
)
SELECT prefix, step FROM joined
WHERE NOT EXISTS (SELECT 1 FROM pruned WHERE pruned.prefix = joined.prefix AND pruned.step = joined.step)
