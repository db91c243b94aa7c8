{#- Counts that were made in parts. -#}
SELECT left_id, right_id, CAST(sum(count) AS BIGINT) AS count FROM {{ counts }} GROUP BY left_id, right_id
