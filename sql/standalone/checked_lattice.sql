{#- One statement cannot try again with other fingerprints, so it stops rather than be wrong. -#}
SELECT * FROM {{ lattice }}
WHERE CASE WHEN ({{ collisions }}) = 0 THEN true ELSE {{ d.fail("'two itemsets share a fingerprint; use basketsql mine'") }} END
