SELECT *
FROM read_parquet(
    [{{ paths | map("literal") | joined }}],
    union_by_name = true, hive_partitioning = {{ "true" if partitions else "false" }}
)
