SELECT * FROM read_json(
    {{ path | literal }}, format = 'newline_delimited', hive_partitioning = false,
    columns = { {% for name, type in types.items() %}{{ name | literal }}: {{ type | literal }}{{ "" if loop.last else ", " }}{% endfor %} }
)
