{#- Small questions about a file. -#}

{% macro last_row(cells, last) %}
SELECT cell_1 FROM {{ cells }} WHERE row_number = {{ last }}
{% endmacro %}

{#- A file's columns as it spells them: DuckDB renames one that differs from another only in letter case. -#}
{% macro parquet_names(path) %}
SELECT name FROM parquet_schema({{ path | literal }}) WHERE coalesce(num_children, 0) = 0
{% endmacro %}

{% macro parquet_holders(paths, name) %}
SELECT DISTINCT file_name FROM parquet_schema([{{ paths | map("literal") | joined }}])
WHERE lower(name) = lower({{ name | literal }})
{% endmacro %}
