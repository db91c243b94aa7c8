{% import "install/limits.sql" as limits %}
SELECT itemset, segment, count, consequent, xor(itemset, consequent) AS antecedent, antecedent_count
FROM {{ grown }}
WHERE (SELECT CASE WHEN count(*) > $max_rules THEN {{ limits.too_many_rules() }} ELSE true END FROM {{ grown }})
