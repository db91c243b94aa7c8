{#- One file's lines, numbered on from the files before it. -#}
SELECT * REPLACE (line + {{ offset }} AS line) FROM {{ lines }}
