COPY {{ rows }} TO {{ path | literal }}
(
{% if format == "csv" %}
    FORMAT csv, HEADER,
{% elif format == "json" %}
    FORMAT json, ARRAY,
{% else %}
    FORMAT parquet,
{% endif %}
    USE_TMP_FILE false
)
