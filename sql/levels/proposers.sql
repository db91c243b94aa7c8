{#- The segment of each candidate. -#}
SELECT segment FROM {{ candidates }} JOIN {{ level }} ON itemset = left_id
