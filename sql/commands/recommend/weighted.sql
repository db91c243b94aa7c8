{#- Each customer's features that the miner knows. `weight` makes a sum over one level's features a mean,
    which a short history cannot push far.

    Reads: holdings, members, codes.
    Makes: person, seat, feature, weight.
    A row is a customer and a feature. -#}
{% set weight -%}
{{ m.real("CASE WHEN level = 0 THEN " ~ weights.products ~ " ELSE " ~ weights.parents ~ " END") }} * 1e6
        / (count(*) OVER (PARTITION BY person, level) + 10)
{%- endset %}
SELECT person, seat, feature, {{ m.nearest(weight, "BIGINT") }} AS weight
FROM {{ holdings }}
JOIN {{ members }} USING (person)
WHERE feature IN (SELECT item FROM {{ codes }})
ORDER BY seat ASC
