{#- JSON in which each basket is an array: all in one array, or one on each line. With `has_visits`, it holds an
    array for each visit.

    Makes: line, item, visit.
    A row is one basket. -#}
{% import "files/cell_text.sql" as cell %}
SELECT
    row_number() OVER () AS line,
    list_transform({{ "flatten(item)" if has_visits else "item" }}, lambda cell: {{ cell.clean("cell") }}) AS item,
{% if has_visits %}
    flatten(list_transform(range(1, len(item) + 1), lambda n: list_transform(item[n], lambda cell: n))) AS visit
{% else %}
    CAST(NULL AS BIGINT[]) AS visit
{% endif %}
FROM read_json(
    [{{ paths | map("literal") | joined }}], hive_partitioning = false, records = false,
    format = {{ "'array'" if is_one_array else "'unstructured'" }},
    columns = {item: 'VARCHAR[]{{ "[]" if has_visits else "" }}'}
)
