{#- About how many different baskets there are. -#}
SELECT {{ d.about_distinct("codes") }} AS different FROM {{ baskets }}
