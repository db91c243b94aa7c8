{#- The rows between the header and the footer. -#}
SELECT * FROM {{ cells }} WHERE row_number BETWEEN {{ first }} AND {{ last }}
