{#- How speed and memory reach apriori/. None of these macros changes an answer. -#}

{#- For each item: the rows that hold it, the pairs that it heads, the most items in one of its suffixes, and how many
    different `doublings` those rows have. Strategies are chosen from these. -#}
{% macro work_ahead() -%}
count(*) AS rows, CAST(sum(size - place) AS BIGINT) AS pairs,
        max(size - place) + 1 AS longest, {{ d.ones(m.bits_of("doublings")) }} AS weights
{%- endmacro %}

{#- A code as it is. Written so, the planner can tell its range, and count pairs in an array with no hashing. -#}
{% macro known_range(code, codes) -%}
{% if codes %}
CAST(CAST({{ code }} - {{ codes.start }} AS UINTEGER) % {{ codes | length }} AS INTEGER) + {{ codes.start }}
{%- else %}{{ code }}{% endif %}
{%- endmacro %}

{#- The cell that a pair shares with others; see levels/crowded_cells.sql. -#}
{% macro first_cell(cells) %}CAST(hash(head) % {{ cells }} AS UINTEGER) AS first_cell{% endmacro %}
{% macro cell(cells) %}(first_cell + CAST(other AS UINTEGER)) % {{ cells }}{% endmacro %}

{% macro and_first_cell(sieve) %}{% if sieve %}, {{ first_cell(sieve.cells) }}{% endif %}{% endmacro %}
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
