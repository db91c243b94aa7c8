{#- One statement cannot try again with other fingerprints, so it stops rather than be wrong. -#}
SELECT id, segment, codes, count, is_found
FROM (SELECT *, count(*) OVER (PARTITION BY id) AS alike FROM {{ lattice }}) AS checked
WHERE CASE WHEN alike = 1 THEN true ELSE {{ d.fail("'two itemsets share a fingerprint; use basketsql mine'") }} END
