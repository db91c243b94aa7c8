COPY {{ rows }} TO {{ path | literal }}
({{ {"csv": "FORMAT csv, HEADER", "json": "FORMAT json, ARRAY", "parquet": "FORMAT parquet"}[format] }}, USE_TMP_FILE false)
