{#- The confident rules that also meet the options which cannot prune. -#}
SELECT itemset, antecedent, consequent, rules.segment, rules.count, antecedent_count, right_side.count AS consequent_count
FROM {{ confident }} AS rules
JOIN {{ lattice }} AS right_side ON right_side.id = consequent
{% if min_lift %}
JOIN {{ segments }} AS segments ON segments.segment = rules.segment
{% endif %}
WHERE true
{% if min_lift %}
    AND {{ m.at_least("{} * total".fill(m.big("rules.count")), "{} * right_side.count".fill(m.big("antecedent_count")), min_lift) }}
{% endif %}
{% if left_is_limited %}
    AND NOT EXISTS (
        SELECT 1 FROM (SELECT id, {{ d.each("codes") }} AS code FROM {{ lattice }}) AS members
        JOIN {{ items }} USING (code)
        WHERE members.id = rules.antecedent AND NOT may_be_left
    )
{% endif %}
