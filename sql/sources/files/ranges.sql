{#- Which rows of a file are data. -#}

{#- The rows between the header and the footer. -#}
{% macro body(cells, first, last) %}
SELECT * FROM {{ cells }} WHERE row_number BETWEEN {{ first }} AND {{ last }}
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
