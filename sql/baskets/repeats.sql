{#- About how many different baskets there are. -#}
SELECT approx_count_distinct(hash(codes)) AS different FROM {{ baskets }}
