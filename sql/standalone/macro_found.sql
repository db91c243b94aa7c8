SELECT segment, [code] AS codes, count FROM {{ codes }}
UNION ALL
SELECT 1, list_append(prefix, last), count FROM {{ levels }}
