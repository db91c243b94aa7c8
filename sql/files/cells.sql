{#- The rows that hold something, numbered. Row 1 is the header.

    Reads: records.
    Makes: row_number, cell_n.
    A row is one row of the file. -#}
{% import "files/cell_text.sql" as cell %}
SELECT row_number() OVER () AS row_number, *
FROM {{ records }}
WHERE regexp_matches(concat({{ range(1, width + 1) | each("cell_{}") | joined }}), '[^,;|{{ cell.SPACE }}]')
