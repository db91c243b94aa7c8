SELECT element, customer, unnest(codes) AS code FROM {{ elements }}
