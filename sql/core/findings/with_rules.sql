{#- Each passing itemset with its most telling rule: one item on the right if possible, and then the most confident.
    An itemset that the rule options leave with no rule is left out.

    Reads: rules, passing, lattice.
    Makes: id, segment, codes, count, expected, strength, log_p, alike, antecedent, consequent, antecedent_count,
    consequent_count.
    A row is one itemset. -#}
SELECT
    id, segment, codes, count, expected, strength, log_p, alike,
    antecedent, consequent, antecedent_count, consequent_count
FROM (
    SELECT
        passing.*, antecedent, consequent, antecedent_count, consequent_count,
        row_number() OVER (
            PARTITION BY itemset
            ORDER BY {{ d.len("side.codes") }} ASC, antecedent_count ASC, {{ d.sorted("side.codes") }} DESC
        ) AS place
    FROM {{ rules }} AS rules
    JOIN {{ passing }} AS passing ON passing.id = rules.itemset
    JOIN {{ lattice }} AS side ON side.id = consequent
) AS ranked
WHERE place = 1
