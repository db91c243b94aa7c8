{#- A file's lines between its header and its footer. -#}
SELECT * FROM {{ lines }} WHERE line BETWEEN {{ first }} AND {{ last }}
