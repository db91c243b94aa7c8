{#- The lattice's itemsets that are the run's answer. -#}
SELECT * FROM {{ lattice }} WHERE is_found
