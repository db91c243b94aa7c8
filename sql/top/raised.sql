{#- A level without the itemsets that have fallen under the bar. -#}
SELECT level.* REPLACE (bar AS min_count) FROM {{ level }} AS level JOIN {{ bars }} USING (segment) WHERE count >= bar
