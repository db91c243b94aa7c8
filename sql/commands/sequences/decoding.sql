{#- Turns sequences of steps into lists of items, and into text. -#}
{% import "sequences/steps.sql" as sequence %}

{#- Reads: kept, rules.
    Makes: id, steps.
    A row is a sequence that a result table shows, whole or as a side of a rule. -#}
{% macro shown(kept, rules, options) %}
SELECT {{ d.any_id() }} AS id, steps
FROM (
    SELECT steps FROM {{ kept }} AS kept WHERE {{ d.len("steps") }} >= {{ options.min_length }}
    UNION SELECT earlier FROM {{ rules }}
    UNION SELECT later FROM {{ rules }}
) AS different
{% endmacro %}

{#- Reads: shown, codes, names.
    Makes: id, element, items, text.
    A row is one element of a sequence. -#}
{% macro visits(shown, codes, names) %}
SELECT
    id, element, {{ d.gather_by("names.item", "names.item_id") }} AS items,
    {{ d.join(d.gather_by("name", "names.item_id"), "', '") }} AS text
FROM {{ sequence.spread(shown) }} AS spread
JOIN (SELECT code, item_id FROM {{ codes }}) AS ids USING (code)
JOIN {{ names }} AS names ON names.item_id = ids.item_id
GROUP BY id, element
{% endmacro %}

{#- Reads: shown, visits.
    Makes: id, steps, visits, text.
    A row is one sequence. -#}
{% macro decoded(shown, visits) %}
SELECT id, steps, visits, text
FROM (
    SELECT
        id, {{ d.nest_by("items", "element") }} AS visits,
        {{ d.join(d.gather_by("text", "element"), "' -> '") }} AS text
    FROM {{ visits }}
    GROUP BY id
) AS gathered
JOIN {{ shown }} AS shown USING (id)
{% endmacro %}
