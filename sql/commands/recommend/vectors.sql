{#- A customer's share of spending on each parent (on each product, with no taxonomy), against everyone's.
    Roots keep one big or rare purchase from deciding a cluster. `x` is an integer, so that sums, and with
    them the clusters, are the same on every run.

    Reads: holdings, features.
    Makes: person, feature, own, ratio, x.
    A row is a customer and a feature. -#}
WITH shares AS (
    SELECT
        person, feature, {{ m.real("spend") }} / {{ m.real("sum(spend) OVER (PARTITION BY person, level)") }} AS own
    FROM {{ holdings }}
    WHERE spend > 0 AND level {{ "> 0" if levels else "= 0" }}
)
SELECT person, feature, own, own / share AS ratio, {{ m.nearest("1000 * sqrt(own / sqrt(share + 0.02))") }} AS x
FROM shares
JOIN {{ features }} USING (feature)
WHERE place <= {{ most }}
