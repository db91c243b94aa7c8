{#- Products and their parents are all features. Each product with itself (level 0) and each parent's.

    Reads: products.
    Makes: product, level, name, feature.
    A row is a product and one of its features. -#}
WITH named AS (
    SELECT product, 0 AS level, product AS own, name FROM {{ products }}
{% for name in parents %}
    UNION ALL
    SELECT product, {{ loop.index }}, 0, parent_{{ loop.index }} || {{ (" (" + name + ")") | literal }}
    FROM {{ products }}
    WHERE parent_{{ loop.index }} IS NOT NULL
{% endfor %}
)
SELECT product, level, name, CAST(dense_rank() OVER (ORDER BY level ASC, own ASC, name ASC) AS INTEGER) AS feature
FROM named
