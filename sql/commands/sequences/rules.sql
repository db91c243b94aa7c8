{#- Reads: rules, reversed, decoded, visits.
    Makes: the result table `sequence_rules`.
    A row is one rule. -#}
{% import "results/measures.sql" as measure %}
{% set counts = ["rules.count", "antecedent_count", "consequent_count", total] %}
SELECT
    x.text || ' => ' || y.text AS rule, x.visits AS antecedent, visits.items AS consequent,
    rules.count, antecedent_count,
    CASE WHEN has_reverse THEN coalesce(reverse_count, reversed.count, 0) END AS reverse_count,
    {{ m.real("rules.count") }} / {{ total }} AS support,
    {{ m.real("rules.count") }} / antecedent_count AS confidence,
    {{ measure.lift(*counts) }} AS lift,
    {{ measure.lift_low(*counts) }} AS lift_low
FROM {{ rules }} AS rules
JOIN {{ decoded }} AS x ON x.steps = rules.earlier
JOIN {{ decoded }} AS y ON y.steps = rules.later
JOIN {{ visits }} AS visits ON visits.id = y.id
LEFT JOIN {{ reversed }} AS reversed ON reversed.earlier = rules.earlier AND reversed.later = rules.later
