{#- Cells that spell lists, as lists. Their items are cleaned as a file's are.

    Reads: rows.
    Makes: the columns that it reads, with `listed`.
    A row is one row of the source. -#}
{% import "lists/syntax.sql" as syntax %}
{% import "files/cell_text.sql" as cell %}
SELECT
    * EXCLUDE ({{ column }}),
    list_transform(
        list_transform({{ syntax.pieces("rows." ~ column) }}, lambda piece: {{ syntax.unquoted("piece") }}),
        lambda piece: {{ cell.clean("piece") }}
    ) AS listed
FROM {{ rows }} AS rows
