{#- The rules: each sequence of several elements, cut before its last. Both parts are frequent.

    Reads: found.
    Makes: earlier, later, count, has_reverse, antecedent_count, consequent_count, reverse_count.
    A row is one rule. -#}
{% import "sequences/steps.sql" as sequence %}
WITH cut AS (
    SELECT
        {{ d.first("steps", m.last("openings") ~ " - 1") }} AS earlier,
        {{ d.after("steps", m.last("openings") ~ " - 1") }} AS later,
        count, {{ d.len("openings") }} = 2 AS has_reverse
    FROM (
        SELECT *, {{ sequence.openings("steps") }} AS openings FROM {{ found }} AS found {{ d.ONCE_A_ROW }}
    ) AS opened
    WHERE {{ d.len("openings") }} > 1 AND {{ d.len("steps") }} >= {{ options.min_length }}
)
SELECT cut.*, a.count AS antecedent_count, c.count AS consequent_count, turned.count AS reverse_count
FROM cut
JOIN {{ found }} AS a ON a.steps = earlier
JOIN {{ found }} AS c ON c.steps = later
LEFT JOIN {{ found }} AS turned ON turned.steps = CASE WHEN has_reverse THEN {{ d.concat("later", "earlier") }} END
WHERE {{ m.at_least("cut.count", "a.count", options.confidence) }}
{% if options.min_lift %}
    AND {{ m.lift_at_least("cut.count", "a.count", "c.count", total, options.min_lift) }}
{% endif %}
