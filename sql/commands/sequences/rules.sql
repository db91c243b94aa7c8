{#- Reads: rules, reversed, lookups.
    Makes: the result table `sequence_rules`.
    A row is one rule. -#}
{% import "sequences/decoding.sql" as decode %}
{% import "results/measures.sql" as measure %}
{% set counts = ["count", "antecedent_count", "consequent_count", total] %}
WITH counted AS MATERIALIZED (
    SELECT rules.* REPLACE (CASE WHEN has_reverse THEN coalesce(reverse_count, reversed.count, 0) END AS reverse_count)
    FROM {{ rules }} AS rules
    LEFT JOIN {{ reversed }} AS reversed USING (earlier, later)
)
SELECT
    concat({{ decode.text("left_ids") }}, ' => ', {{ decode.text("right_ids") }}) AS rule,
    {{ decode.values("left_ids") }} AS antecedent,
    {{ decode.values("right_ids") }}[1] AS consequent,
    count, antecedent_count, reverse_count,
    {{ m.real("count") }} / {{ total }} AS support,
    {{ m.real("count") }} / antecedent_count AS confidence,
    {{ measure.lift(*counts) }} AS lift,
    {{ measure.lift_low(*counts) }} AS lift_low
FROM (
    SELECT *, {{ decode.elements("earlier") }} AS left_ids, {{ decode.elements("later") }} AS right_ids
    FROM counted, {{ lookups }}
) AS coded
