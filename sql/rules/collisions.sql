SELECT count(*) - count(DISTINCT id) AS collisions FROM {{ lattice }}
