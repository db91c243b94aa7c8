{#- The clusters, each with its share of the money. -#}
SELECT
    cluster, name, members, share,
{% if has_value %}
    mean_value * members / nullif(greatest(0, sum(mean_value * members) OVER ()), 0) AS share_of_value,
{% endif %}
    mean_items{{ ", mean_value" if has_value else "" }}{{ ", grid_row, grid_column" if has_grid else "" }}
FROM {{ clusters }} AS clusters
