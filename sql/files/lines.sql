{#- A file with no header: each line that holds something, with its cells as a list.

    milk, "nuts, salted",,   ->   ['milk', 'nuts, salted']

    read_csv needs a column for each cell of the longest line, so the text is cut by patterns instead. -#}
{% import "files/macros.sql" as cell %}
WITH
{% if width %}
records AS (
    SELECT [{{ range(1, width + 1) | each("cell_{}") | joined }}] AS cells FROM {{ records }}
),
{% elif words %}
records AS (
    SELECT string_split(replace(line, chr(9), ' '), ' ') AS cells
    FROM read_csv(
        {{ path | literal }}, columns = {line: 'VARCHAR'}, delim = chr(1), quote = '', escape = '', comment = '',
        header = false, auto_detect = false, hive_partitioning = false, max_line_size = 16000000, parallel = false
    )
),
{% else %}
{% set one_cell = ' *"(?:[^"]|"")*" *|[^{}\\n]*'.fill(delimiter) %}
lines AS (
    SELECT unnest(regexp_extract_all(content || chr(10), '(?:{{ one_cell }})(?:{{ delimiter }}(?:{{ one_cell }}))*\n')) AS line
    FROM read_text({{ path | literal }})
),
records AS (
    SELECT list_transform(
        regexp_extract_all(line, '({{ one_cell }})[{{ delimiter }}\n]', 1),
        lambda written: CASE
            WHEN regexp_full_match(written, ' *"(?:[^"]|"")*" *') THEN replace(trim(written)[2:-2], '""', '"')
            ELSE written
        END
    ) AS cells
    FROM lines
),
{% endif %}
cleaned AS (
    SELECT list_filter(list_transform(cells, lambda cell: {{ cell.clean("cell") }}), lambda cell: cell IS NOT NULL) AS item
    FROM records
)
SELECT row_number() OVER () AS line, item
FROM cleaned
WHERE len(item) > 0
