{#- A delimited file as text cells, header included. Everything is pinned, since DuckDB's guesses lose
    data. An empty cell is '', so NULL can only mean that the row ended early. Padding short rows rules
    out the parallel reader. -#}
SELECT *
FROM read_csv(
    {{ path | literal }},
    columns = { {% for n in range(1, width + 1) %}cell_{{ n }}: 'VARCHAR'{{ "" if loop.last else ", " }}{% endfor %} },
    delim = {{ delimiter | literal }}, quote = '"', escape = '"', comment = '', nullstr = chr(1),
    header = false, auto_detect = false, hive_partitioning = false, compression = 'none',
    null_padding = true, parallel = false
)
