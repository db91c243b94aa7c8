{#- The product report: what else the baskets with an item hold. -#}
SELECT * FROM {{ pairs }} AS pairs WHERE item IN (SELECT item FROM {{ matched }} AS matched)
