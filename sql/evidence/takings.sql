SELECT basket, {{ m.exact_sum("value", type) }} AS value FROM {{ rows }} AS rows GROUP BY basket
