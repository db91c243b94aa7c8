SELECT coalesce(max(len(codes)), 0) AS items FROM {{ elements }}
