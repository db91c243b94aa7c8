{#- Which rows of a file are data. -#}

{#- The rows between the header and the footer. -#}
{% macro body(cells, first, last) %}
SELECT * FROM {{ cells }} WHERE row_number BETWEEN {{ first }} AND {{ last }}
{% endmacro %}

{#- Whether a row of `body` is the header again. A file that was joined on may still start with its byte order mark. -#}
{% macro repeats_header(cells, named) -%}
EXISTS (
    SELECT 1 FROM {{ cells }} AS header
    WHERE header.row_number = 1 AND header.cell_1 = ltrim(body.cell_1, chr(65279))
    {% for n in range(2, named + 1) %}
        AND header.cell_{{ n }} = body.cell_{{ n }}
    {% endfor %}
)
{%- endmacro %}

{% macro without_header(body, cells, named) %}
SELECT * FROM {{ body }} AS body WHERE NOT {{ repeats_header(cells, named) }} ORDER BY row_number ASC
{% endmacro %}

{#- A file's lines between its header and its footer. -#}
{% macro line_range(lines, first, last) %}
SELECT * FROM {{ lines }} WHERE line BETWEEN {{ first }} AND {{ last }}
{% endmacro %}

{#- One file's lines, numbered on from the files before it. -#}
{% macro numbered_on(offset, lines) %}
SELECT * REPLACE (line + {{ offset }} AS line) FROM {{ lines }}
{% endmacro %}

{% macro blank(names) %}
SELECT
    {% for name in names %}CAST(NULL AS VARCHAR) AS {{ name | identifier }}{{ "" if loop.last else ", " }}{% endfor %}
WHERE false
{% endmacro %}
