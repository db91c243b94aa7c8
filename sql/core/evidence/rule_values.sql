{#- Reads: rules, lattice, item_values.
    Makes: itemset, consequent, rule_value, consequent_value.
    A row is one rule, with the value of its sides. -#}
SELECT
    rules.itemset, consequent, sum(value) AS rule_value,
    sum(value) FILTER (WHERE {{ d.contains("right_side.codes", "code") }}) AS consequent_value
FROM {{ rules }} AS rules
JOIN {{ lattice }} AS right_side ON right_side.id = consequent
JOIN {{ item_values }} AS item_values ON item_values.itemset = rules.itemset
GROUP BY rules.itemset, consequent
