{#- JSON in which each basket is an array: all in one array, or one on each line.

    Makes: line, item, visit.
    A row is one basket. -#}
{% import "files/cell_text.sql" as cell %}
SELECT
    row_number() OVER () AS line,
    list_transform(item, lambda cell: {{ cell.clean("cell") }}) AS item,
    CAST(NULL AS BIGINT[]) AS visit
FROM read_json(
    [{{ paths | map("literal") | joined }}], hive_partitioning = false, records = false,
    format = {{ "'array'" if is_one_array else "'unstructured'" }}, columns = {item: 'VARCHAR[]'}
)
