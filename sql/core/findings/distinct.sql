{#- Says each thing once. -#}

{#- The findings of three items or more that share no pair with a better one.

    One is a bundle if its excess is at least half of that of each of its pairs: {flour, sugar, eggs} then says what
    {flour, sugar} says, and more. Bundles are better than the rest, and a larger bundle than a smaller.

    Reads: findings, pairs.
    Makes: id, is_bundle.
    A row is one finding. -#}
{% macro larger(findings, pairs, salt) %}
{% set longer %}(SELECT * FROM {{ findings }} WHERE {{ d.len("codes") }} > 2){% endset %}
WITH judged AS (
    SELECT
        parts.id, pair, parts.length, findings.strength, codes,
        2 * (findings.count - findings.expected) >= max(pairs.count - pairs.expected) OVER (PARTITION BY parts.id)
            AS is_bundle
    FROM {{ m.pairs_in(longer, salt) }} AS parts
    JOIN {{ findings }} AS findings ON findings.id = parts.id
    JOIN {{ pairs }} AS pairs ON pairs.id = pair
),
placed AS (
    SELECT id, is_bundle, row_number() OVER (
        PARTITION BY pair ORDER BY CASE WHEN is_bundle THEN length ELSE 0 END DESC, strength DESC, codes ASC
    ) AS place
    FROM judged
)
SELECT id, is_bundle FROM placed GROUP BY id, is_bundle HAVING max(place) = 1
{% endmacro %}

{#- Those, and the pairs that are in no bundle. -#}
{% macro unfolded(findings, larger, salt) %}
{% set bundles %}(SELECT id, codes FROM {{ findings }} JOIN {{ larger }} USING (id) WHERE is_bundle){% endset %}
SELECT * FROM {{ findings }} AS findings
WHERE ({{ d.len("codes") }} = 2 OR id IN (SELECT id FROM {{ larger }}))
    AND NOT EXISTS (SELECT 1 FROM {{ m.pairs_in(bundles, salt) }} AS folded WHERE pair = findings.id)
{% endmacro %}

{#- With a taxonomy, a finding comes again with an item's parent in its place. The strongest version is kept.

    Reads: items, findings.
    Makes: the columns that it reads.
    A row is one finding. -#}
{% macro best_level(findings, items, salt) %}
WITH above AS (
    SELECT own.code, parent.code AS parent
    FROM (SELECT segment, code, {{ d.each("ancestors") }} AS ancestor FROM {{ items }}) AS own
    JOIN {{ items }} AS parent ON parent.segment = own.segment AND parent.item_id = ancestor
),
versions AS (
    SELECT CASE WHEN wider.strength > members.strength THEN members.id ELSE wider.id END AS weaker
    FROM (SELECT id, strength, {{ d.each("codes") }} AS code FROM {{ findings }}) AS members
    JOIN above USING (code)
    JOIN {{ findings }} AS wider
        ON wider.id = {{ m.with_item(m.without_item("members.id", "code", salt), "parent", salt) }}
)
SELECT * FROM {{ findings }} AS findings WHERE NOT EXISTS (SELECT 1 FROM versions WHERE weaker = findings.id)
{% endmacro %}
