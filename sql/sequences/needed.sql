{#- The sequences that some candidate extends. -#}
SELECT id, prefix, step FROM {{ level }} WHERE id IN (SELECT prefix FROM {{ candidates }})
