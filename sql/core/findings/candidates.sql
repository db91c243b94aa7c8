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

{#- The ids of these itemsets, and of the pairs in them. -#}
{% macro with_pairs(itemsets, lattice, salt) %}
{% set coded %}(SELECT id, codes FROM {{ lattice }} WHERE id IN (SELECT id FROM {{ itemsets }} AS chosen)){% endset %}
SELECT {{ d.each(d.list("id, pair")) }} AS id FROM {{ m.pairs_in(coded, salt) }} AS pairs
{% endmacro %}
