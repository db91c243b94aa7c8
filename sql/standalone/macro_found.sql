SELECT segment, [code] AS codes, count FROM {{ codes }}
UNION ALL
SELECT 1, codes, count FROM {{ expanded }}
