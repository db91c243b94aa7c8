{#- The findings, strongest first.

    Reads: findings.
    Makes: itemset, segment, codes, count, expected, log_p, antecedent, consequent, antecedent_count,
    consequent_count, strength, alike, rank.
    A row is one finding. -#}
SELECT
    id AS itemset, segment, codes, count, expected, log_p, antecedent, consequent, antecedent_count, consequent_count,
    strength, alike,
    CAST(row_number() OVER (PARTITION BY segment ORDER BY strength DESC, codes ASC) AS INTEGER) AS rank
FROM {{ findings }} AS findings
