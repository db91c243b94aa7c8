{#- One file's lines less its footer, numbered on from the files before it. -#}
SELECT line + {{ offset }} AS line, item FROM {{ lines }} WHERE line <= {{ last }}
