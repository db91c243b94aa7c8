{#- A file with no header: each line that holds something, with its cells as a list. Spaces separate words.
    Other cells arrive separated by the control code 31, with the code 30 for a line end inside one.

    Reads: records.
    Makes: line, item.
    A row is one line of the file. -#}
{% import "files/cell_text.sql" as cell %}
WITH written AS (
{% if width %}
    SELECT concat_ws(chr(31), {{ m.numbered("cell", width) }}) AS text FROM {{ records }}
{% else %}
    SELECT replace(text, chr(30), chr(10)) AS text
    FROM read_csv(
        {{ path | literal }}, columns = {text: 'VARCHAR'}, delim = chr(1), quote = '', escape = '', comment = '',
        header = false, auto_detect = false, hive_partitioning = false, max_line_size = 16000000, parallel = false
    )
{% endif %}
),
-- Cleaning a whole line is much faster than cleaning each of its cells.
cleaned AS (
    SELECT {{ cell.clean("text") }} AS text FROM written
),
split AS (
{% if words %}
    SELECT string_split(replace(text, chr(9), ' '), ' ') AS cells FROM cleaned
{% else %}
    SELECT string_split(
        regexp_replace(text, '[\s\x{3000}]+\x1f[\s\x{3000}]*|\x1f[\s\x{3000}]+', chr(31), 'g'), chr(31)
    ) AS cells
    FROM cleaned
{% endif %}
)
SELECT row_number() OVER () AS line, item
FROM (SELECT list_filter(cells, lambda cell: cell <> '') AS item FROM split)
WHERE len(item) > 0
