{#- The itemsets that are tested. Each is (id, segment, codes, count), as in the lattice. -#}

{% macro of_lengths(lattice, shortest, longest, chosen=none) %}
SELECT id, segment, codes, count FROM {{ lattice }}
WHERE {{ d.len("codes") }} BETWEEN {{ shortest }} AND {{ longest }}
{% if chosen %}
    AND id IN (SELECT id FROM {{ chosen }} AS chosen)
{% endif %}
{% endmacro %}

{#- The longer itemsets in which each item makes a significant pair with another. Any other has a bystander.

    Reads: itemsets, links.
    Makes: id, segment, codes, count.
    A row is one itemset. -#}
{% macro linked(itemsets, links, salt) %}
SELECT * FROM {{ itemsets }} AS itemsets
WHERE id IN (
    SELECT id FROM (
        SELECT id, length, {{ d.each(d.list("one, other")) }} AS code
        FROM {{ m.pairs_in(itemsets, salt) }} AS pairs
        WHERE pair IN (SELECT id FROM {{ links }} AS links)
    ) AS members
    GROUP BY id, length
    HAVING count(DISTINCT code) = length
)
{% endmacro %}

{% macro among(tested, itemsets) %}
SELECT * FROM {{ tested }} AS tested WHERE id IN (SELECT id FROM {{ itemsets }} AS chosen)
{% endmacro %}

{% macro of_findings(lattice, findings) %}
SELECT * FROM {{ lattice }} WHERE id IN (SELECT itemset FROM {{ findings }})
{% endmacro %}

{#- The ids of these itemsets, and of the pairs in them. -#}
{% macro with_pairs(itemsets, lattice, salt) %}
{% set coded %}(SELECT id, codes FROM {{ lattice }} WHERE id IN (SELECT id FROM {{ itemsets }} AS chosen)){% endset %}
SELECT {{ d.each(d.list("id, pair")) }} AS id FROM {{ m.pairs_in(coded, salt) }} AS pairs
{% endmacro %}

{#- Reads: itemsets, lattice.
    Makes: id, codes.
    A row is a side of two items or more, of some way to split one of the itemsets. -#}
{% macro sides(itemsets, lattice, salt) %}
SELECT id, {{ d.sorted("codes") }} AS codes
FROM {{ lattice }}
WHERE {{ d.len("codes") }} > 1 AND id IN (
    SELECT {{ m.fingerprint(m.chosen("codes", "mask"), salt) }}
    FROM (SELECT codes, {{ d.each_number(3, m.full_mask("codes", less=1)) }} AS mask FROM {{ itemsets }}) AS masks
)
{% endmacro %}
