{#- One cart, in the shape of published/carts.sql. -#}
SELECT 0 AS key_1, text FROM {{ texts }} AS texts
