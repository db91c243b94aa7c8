{#- The rows that the model may see. -#}
SELECT * FROM {{ rows }} AS rows WHERE customer IS NOT NULL AND NOT coalesce(is_held_out, false)
