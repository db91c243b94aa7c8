SELECT coalesce(sum(sure), 0) AS sure, coalesce(sum(estimate), 0) AS estimate FROM {{ groups }}
