{#- Where each needed sequence can end. -#}
SELECT id, step // 2 AS code, element, customer, horizon FROM {{ extended }} AS extended JOIN {{ needed }} USING (prefix, step)
