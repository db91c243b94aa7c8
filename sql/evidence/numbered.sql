{#- Baskets with an id that their customers and amounts can refer to. -#}
SELECT CAST(row_number() OVER () AS INTEGER) AS basket, * FROM {{ baskets }}
