{#- The rows that hold something, numbered. Row 1 is the header. With `empty_after`, rows of empty cells count too,
    once that many others have passed; a blank line still does not.

    Reads: records.
    Makes: row_number, cell_n.
    A row is one row of the file. -#}
{% import "files/cell_text.sql" as cell %}
{% set cells = range(1, width + 1) | each("cell_{}") | joined %}
{% set holds_something %}regexp_matches(concat({{ cells }}), '[^,;|{{ cell.SPACE }}]'){% endset %}
SELECT row_number() OVER () AS row_number, *
{% if empty_after is none or width == 1 %}
FROM {{ records }}
WHERE {{ holds_something }}
{% else %}
FROM (
    SELECT * EXCLUDE (place)
    FROM (SELECT row_number() OVER () AS place, * FROM {{ records }}) AS placed
    QUALIFY {{ holds_something }} OR (
        cell_{{ width }} IS NOT NULL
        AND count(*) FILTER (WHERE {{ holds_something }}) OVER (ORDER BY place ASC) >= {{ empty_after }}
    )
    ORDER BY place ASC
) AS kept
{% endif %}
