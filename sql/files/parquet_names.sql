{#- A file's columns as it spells them: DuckDB renames one that differs from another only in letter case. -#}
SELECT name FROM parquet_schema({{ path | literal }}) WHERE coalesce(num_children, 0) = 0
