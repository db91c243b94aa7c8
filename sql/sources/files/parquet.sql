{#- Parquet files, with a column for each key in their folders' names. DuckDB's own reading of those keys would
    overwrite a column that the files hold. It still skips the files that a filter on a key rules out. -#}
{% macro value(partition) -%}
CAST(url_decode(
    {%- for _ in partition.nulls %}nullif({% endfor -%}
    regexp_extract(basketsql_file, {{ partition.pattern | literal }}, 1)
    {%- for word in partition.nulls %}, {{ word | literal }}){% endfor -%}
) AS {{ partition.type }})
{%- endmacro %}
SELECT
    *{{ " EXCLUDE (basketsql_file)" if added or completed else "" }}
{% for partition, column, holders in completed %}
    {{ "REPLACE (" if loop.first else "," }}
    CASE WHEN basketsql_file IN ({{ holders | map("literal") | joined }}) THEN {{ column.name | identifier }}
        ELSE CAST({{ value(partition) }} AS {{ column.type }})
    END AS {{ column.name | identifier }}{{ ")" if loop.last else "" }}
{% endfor %}
{% for partition in added %}
    , {{ value(partition) }} AS {{ partition.name | identifier }}
{% endfor %}
FROM read_parquet(
    [{{ paths | map("literal") | joined }}],
    union_by_name = true, hive_partitioning = false{{ ", filename = 'basketsql_file'" if added or completed else "" }}
)
