{#- Baskets with an id that their customers and amounts can refer to. -#}
SELECT {{ d.any_id() }} AS basket, * FROM {{ baskets }}
