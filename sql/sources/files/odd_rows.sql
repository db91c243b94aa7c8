{#- An example of each kind of row that is not data, or not as wide as the header. -#}
{% import "files/ranges.sql" as ranges %}
{% set all_cells = range(1, width + 1) | each("cell_{}") | joined %}
WITH body AS (
    SELECT *, [{{ all_cells }}] AS cells FROM {{ body }}
)
SELECT
    (
        SELECT last(array_to_string(cells, ' | ') ORDER BY row_number ASC) FROM body
        WHERE (row_number = {{ last }} OR list_contains(cells[:{{ named }}], '')) AND regexp_full_match(
            trim(
                CASE WHEN row_number = {{ last }}
                    THEN list_filter(cells, lambda cell: trim(cell) <> '')[1]
                    ELSE cell_1 END
            ),
            {{ totals | literal }}
        )
    ) AS total,
    (SELECT first(array_to_string(cells, ' | ')) FROM body WHERE cell_{{ named }} IS NULL) AS short,
    (
        SELECT first(array_to_string(cells, ' | ')) FROM body
        WHERE trim(concat(''{{ range(named + 1, width + 1) | each(", cell_{}") | joined("") }})) <> ''
    ) AS long,
    EXISTS (SELECT 1 FROM body WHERE {{ ranges.repeats_header(cells, named) }}) AS header_again
