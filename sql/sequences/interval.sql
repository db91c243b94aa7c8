SELECT TRY_CAST({{ text | literal }} AS INTERVAL) >= INTERVAL 0 DAY AS is_valid
