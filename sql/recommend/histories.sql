{#- For the miner, a customer's whole history is one basket. -#}
SELECT person AS key_1, feature AS item, true AS gives_item FROM {{ holdings }}
