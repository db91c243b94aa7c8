{#- How many places a column of decimals that came as text needs, and whether DuckDB can hold them. -#}
SELECT
    coalesce(max(length(split_part(written, '.', 2))), 0) AS places,
    coalesce(bool_and(regexp_full_match(written, '-?[0-9.]+')) AND places + max(length(split_part(written, '.', 1))) <= 38, true) AS fits
FROM (SELECT {{ d.each(column.name | identifier) if column.element else column.name | identifier }} AS written FROM {{ rows }}) AS cells
