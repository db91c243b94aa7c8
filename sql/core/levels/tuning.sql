{#- How speed and memory reach apriori/. None of these macros changes an answer. -#}

{#- For each item: the rows that hold it, the pairs that it heads, the most items in one of its suffixes, and how many
    different `doublings` those rows have. Strategies are chosen from these. -#}
{% macro work_ahead() -%}
count(*) AS rows, CAST(sum(size - place) AS BIGINT) AS pairs,
        max(size - place) + 1 AS longest, {{ d.ones(m.bits_of("doublings")) }} AS weights
{%- endmacro %}

{#- Pairs can be counted in the cells of an array, with no hashing. A head's pairs lie in a run from its first cell.
    In an `array` each pair has a cell of its own; in a `sieve` they share them (see levels/crowded_cells.sql). -#}
{% macro with_first_cell(suffixes, array, sieve) -%}
{% if array %}
{% set width = array.others | length %}
{% set start = array.cells - array.others.start % array.cells %}
(
    SELECT *, CAST((head - {{ array.heads.start }}) * {{ width }} + {{ start }} AS UINTEGER) AS first_cell
    FROM {{ suffixes }}
)
{%- elif sieve %}(SELECT *, CAST(hash(head) % {{ sieve.cells }} AS UINTEGER) AS first_cell FROM {{ suffixes }})
{%- else %}{{ suffixes }}{% endif %}
{%- endmacro %}

{% macro and_first_cell(cells) %}{{ ", first_cell" if cells else "" }}{% endmacro %}

{#- The % also tells the planner how many cells there are. -#}
{% macro cell(cells) %}(first_cell + CAST(other AS UINTEGER)) % {{ cells }}{% endmacro %}

{#- What pairs are grouped by, and a group's two codes. -#}
{% macro pair(array) %}{{ cell(array.cells) if array else "head, other" }}{% endmacro %}
{% macro its_codes(array) -%}
{% if array %}
CAST(({{ pair(array) }}) // {{ array.others | length }} + {{ array.heads.start }} AS INTEGER) AS left_id,
        CAST(({{ pair(array) }}) % {{ array.others | length }} + {{ array.others.start }} AS INTEGER) AS right_id
{%- else %}head AS left_id, other AS right_id{% endif %}
{%- endmacro %}

{% macro where_crowded(sieve) -%}
{% if sieve %}WHERE {{ cell(sieve.cells) }} IN (SELECT cell FROM {{ d.smaller_side(sieve.crowded) }}){% endif %}
{%- endmacro %}

{#- A large level is counted some blocks and some candidates at a time. -#}
{% macro where_in_parts(blocks, part) -%}
{% if blocks.of > 1 or part.of > 1 %}
WHERE {{ m.in_part("x.block", blocks) }} AND {{ m.in_part("y.block", blocks) }} AND {{ m.in_part("left_id", part) }}
{%- endif %}
{%- endmacro %}

{#- Whether every basket of the prefix holds the new item too; see levels/extras.sql. -#}
{% macro is_implied(set_aside) %}{% if set_aside %}counts.count = x.count{% else %}false{% endif %}{% endmacro %}

{#- A run that has passed max_rules is refused, so it need not go on. -#}
{% macro stop_after(limit) -%}
{% if limit == 0 or (limit and d.STOPS_EARLY) %}LIMIT {{ limit }}{% endif %}
{%- endmacro %}
