{#- The confident rules among all the ways to split each itemset, with no rounds to read each other. -#}
SELECT
    itemset, splits.segment, splits.count, consequent, left_side.id AS antecedent, left_side.count AS antecedent_count
FROM (
    SELECT id AS itemset, segment, count, {{ m.fingerprint(m.chosen("codes", "mask"), 0) }} AS consequent
    FROM (SELECT *, {{ d.each_number(1, m.full_mask("codes", less=1)) }} AS mask FROM {{ lattice }}) AS masks
    WHERE bit_count(mask) <= {{ options.max_consequent or options.max_length }}
) AS splits
JOIN {{ lattice }} AS left_side ON left_side.id = {{ d.xor("itemset", "consequent") }}
WHERE {{ m.at_least("splits.count", "left_side.count", options.confidence) }}
