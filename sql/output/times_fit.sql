{#- Whether DuckDB reads a column of dates or times that came as text as the server meant them. Engines write
    years before 1 and after 9999 in different ways. -#}
SELECT coalesce(bool_and(regexp_full_match(written, '\d{4}-\d\d-\d\d( [0-9:]+(\.\d{1,6})?(\+00)?)?|-?infinity')), true) AS fits
FROM (SELECT {{ d.each(column.name | identifier) if column.element else column.name | identifier }} AS written FROM {{ rows }}) AS cells
