{#- Matching: scores the cluster's list for each customer of a batch, and keeps the best never bought.

    Reads: lists, weighted, affinities, siblings, members, purchases, lineage, vectors, features.
    Makes: person, product, in_cluster, score.
    A row is one product for one customer. -#}
{% set in_batch %}seat BETWEEN {{ first }} AND {{ last }}{% endset %}
{% set first_block %}(seat - {{ first }}) * {{ (most - 1) // width + 1 }}{% endset %}
WITH list AS {{ d.INLINED }}(
    SELECT * FROM {{ lists }} WHERE cluster = {{ cluster }}
),
own AS {{ d.INLINED }}(
    SELECT * FROM {{ weighted }} WHERE {{ in_batch }}
),
-- Summing affinities is most of the work, and costs by the row. So a row holds those of a block of places.
blocks AS (
    SELECT feature, {{ d.int_div("(place - 1)", width) }} AS block
{% for n in range(width) %}
        , {{ m.real("max(CASE WHEN (place - 1) % " ~ width ~ " = " ~ n ~ " THEN affinity END)") }} AS affinity_{{ n }}
{% endfor %}
    FROM {{ affinities }} JOIN list USING (product)
    GROUP BY 1, 2
),
sums AS (
    -- The terms are whole numbers, which DOUBLEs of this size add exactly.
    SELECT first_block + block AS block, {{ d.list(range(width) | each("sum(weight * affinity_{})") | joined) }} AS sums
    FROM (SELECT feature, {{ m.real("weight") }} AS weight, {{ first_block }} AS first_block FROM own) AS own
    JOIN blocks USING (feature)
    GROUP BY 1
),
pulls AS (
    SELECT block * {{ width }} + place AS cell, summed / 1e9 AS pull
    FROM (SELECT block, {{ d.each_placed("sums", "summed") }} FROM sums) AS places
    WHERE place > 0
),
from_siblings AS (
    SELECT person, product, {{ m.real("sum(affinity)") }} / 1e3 AS sibling_affinity
    FROM own
    JOIN {{ siblings }} USING (feature)
    GROUP BY person, product
),
unbought AS (
    SELECT person, {{ first_block }} * {{ width }} + place AS cell, product, overall, in_cluster, popularity
    FROM (SELECT person, seat FROM {{ members }} WHERE {{ in_batch }}) AS batch
    CROSS JOIN list
    WHERE NOT EXISTS (
        SELECT 1 FROM {{ purchases }} AS bought WHERE bought.person = batch.person AND bought.product = list.product
    )
),
scored AS (
    SELECT
        person, product, in_cluster,
        {{ weights.overall }} * ln(overall) + {{ weights.cluster }} * ln(popularity / overall) + coalesce(pull, 0)
            + {{ weights.siblings }} * ln(1 + coalesce(sibling_affinity, 0))
            + {{ weights.spending }} * ln(0.3 + coalesce(ratio, 0)) AS score
    FROM unbought
    LEFT JOIN pulls USING (cell)
    LEFT JOIN from_siblings USING (person, product)
    LEFT JOIN (SELECT product, feature FROM {{ lineage }} WHERE level = {{ levels }}) AS classes USING (product)
    LEFT JOIN (
        SELECT member AS person, feature, own / share AS ratio FROM {{ vectors }} JOIN {{ features }} USING (feature)
    ) AS spending USING (person, feature)
)
SELECT person, product, in_cluster, score
FROM (SELECT *, row_number() OVER (PARTITION BY person ORDER BY score DESC, product ASC) AS place FROM scored) AS placed
WHERE place <= {{ top }}
