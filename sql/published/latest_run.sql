SELECT CAST(finished_at AS VARCHAR) AS finished_at, CAST(options AS VARCHAR) AS options, CAST(summary AS VARCHAR) AS summary
FROM {{ runs }} AS runs
ORDER BY runs.finished_at DESC
LIMIT {{ limit }}
