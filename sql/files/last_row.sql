SELECT cell_1 FROM {{ cells }} WHERE row_number = {{ last }}
