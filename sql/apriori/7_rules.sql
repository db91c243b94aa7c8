{#- The rules: each confident split, with the three counts that every measure is made from.

    Reads: `confident`, from step 6; and `lattice`, for the consequent's count.
    Makes: itemset, antecedent, consequent, segment, count, antecedent_count, consequent_count.
    A row is one rule. With N baskets in all:

    support    = count / N
    confidence = count / antecedent_count
    lift       = confidence / (consequent_count / N)

    Lift is how many times likelier the consequent is with the antecedent than in all baskets; 1 means no link.

    Options such as min_lift apply only here, since a rule that fails one may still lead to a rule that passes.
    results/rules.sql then turns codes back into items, and works the measures out. -#}
{% import "levels/variants.sql" as variants %}
SELECT
    itemset, antecedent, consequent, rules.segment,
    rules.count, antecedent_count, right_side.count AS consequent_count
FROM {{ confident }} AS rules
JOIN {{ lattice }} AS right_side ON right_side.id = consequent
{{ variants.join_for_lift(segments, min_lift) }}
WHERE true
    {{ variants.and_enough_lift(min_lift) }}
    {{ variants.and_allowed_on_left(lattice, items, left_is_limited) }}
