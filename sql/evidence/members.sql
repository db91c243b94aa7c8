{#- The items of each itemset that can make a rule. Stored, so that the planner knows how many they are. -#}
SELECT CAST(row_number() OVER () AS INTEGER) AS member, *
FROM (SELECT id, unnest(codes) AS code FROM {{ wanted }} WHERE len(codes) > 1 AND id BETWEEN {{ first }} AND {{ last }}) AS members
