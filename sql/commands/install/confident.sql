{% import "install/limits.sql" as limits %}
SELECT itemset, 1 AS segment, count, consequent, xor(itemset, consequent) AS antecedent, antecedent_count
FROM {{ grown }}
WHERE (
    SELECT CASE WHEN (SELECT count(*) FROM {{ grown }}) > most_rules THEN {{ limits.too_many_rules() }} ELSE true END
    FROM {{ thresholds }}
)
