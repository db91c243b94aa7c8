{#- Pieces that many steps share. Templates reach them as m.name(). -#}

{#- "key_1, key_2, ": numbered columns that are followed by another. -#}
{% macro leading(stem, count, table="") -%}
{% for n in range(1, count + 1) %}{{ table }}{{ "." if table else "" }}{{ stem }}_{{ n }}, {% endfor %}
{%- endmacro %}

{% macro numbered(stem, count) -%}
{% for n in range(1, count + 1) %}{{ stem }}_{{ n }}{{ "" if loop.last else ", " }}{% endfor %}
{%- endmacro %}

{% macro has_key(layout) -%}
{{ range(1, layout.keys + 1) | each("key_{} IS NOT NULL") | joined(" AND ") }}
{%- endmacro %}

{#- Continues a join's condition. NULL is a segment like any other. -#}
{% macro and_same_segment(layout, left, right) -%}
{% for n in range(1, layout.segments + 1) %} AND {{ d.same("{}.segment_{}".fill(left, n), "{}.segment_{}".fill(right, n)) }}{% endfor %}
{%- endmacro %}

{#- The `by` columns under their own names, as each result table starts. -#}
{% macro segment_columns(layout) -%}
{% for name in layout.segment_names %}segments.segment_{{ loop.index }} AS {{ name | identifier }}, {% endfor %}
{%- endmacro %}

{#- Frames write a missing number as NaN. -#}
{% macro plain(value, column, is_key=false) -%}
{{ "nullif({}, CAST('NaN' AS {}))".fill(value, column.type) if column.kind == "float" else d.kept(value, column, is_key) }}
{%- endmacro %}

{#- PostgreSQL would divide two integers as integers. -#}
{% macro real(number) %}CAST({{ number }} AS {{ d.DOUBLE }}){% endmacro %}

{% macro bit(place) %}(CAST(1 AS BIGINT) << CAST({{ place }} AS INTEGER)){% endmacro %}

{#- Thresholds are fractions, compared in 128-bit integers: no rounding can move a boundary. -#}
{% macro big(number) %}{{ d.big(number) }}{% endmacro %}

{% macro ceiling(total, numerator, denominator) -%}
CAST({{ d.div("{} * {} + {} - 1".fill(big(total), numerator, denominator), denominator) }} AS BIGINT)
{%- endmacro %}

{% macro share_of(total, share) %}{{ ceiling(total, share.numerator, share.denominator) }}{% endmacro %}

{% macro at_least(part, whole, share) -%}
{{ big(part) }} * {{ share.denominator }} >= {{ big(whole) }} * {{ share.numerator }}
{%- endmacro %}

{#- One of several parts of a step that would not fit in memory whole. -#}
{% macro in_part(value, part) -%}
{% if part.of > 1 %}{{ d.part_of(value, part.of) }} = {{ part.number }}{% else %}true{% endif %}
{%- endmacro %}

{#- The same by ranges, which lets a table that is stored in key order skip all the other parts. -#}
{% macro in_key_part(keys, part, bounds) -%}
{% if bounds %}
{% set limits %}[{% for bound in bounds %}CAST({{ bound.written | literal }} AS {{ bound.type }}){{ "" if loop.last else ", " }}{% endfor %}]{% endset %}
{{ "key_1 > {}[{}]".fill(limits, part.number) if part.number else "true" }} AND {{ "key_1 <= {}[{}]".fill(limits, part.number + 1) if part.number < bounds | length else "true" }}
{%- else %}{{ in_part(keys, part) }}{% endif %}
{%- endmacro %}

{#- The same for one of our own tables, by runs of rows. -#}
{% macro in_slice(table, part) -%}
{% if part.of > 1 %}
rowid >= (SELECT min(rowid) + {{ table.rows * part.number // part.of }} FROM {{ table }})
    AND rowid < (SELECT min(rowid) + {{ table.rows * (part.number + 1) // part.of }} FROM {{ table }})
{%- else %}true{% endif %}
{%- endmacro %}

{#- Where identical baskets are merged, a row stands for 2 ^ power of them. -#}
{% macro tally(is_merged) -%}
{% if is_merged %}CAST(sum({{ bit("power") }}) AS BIGINT){% else %}count(*){% endif %}
{%- endmacro %}

{#- Whether two rows of the items table may share an itemset. -#}
{% macro may_meet(a, b, bans) -%}
true
{%- if bans.gap is not none %} AND NOT {{ big("abs({}.count - {}.count)".fill(a, b)) }} * {{ bans.gap.denominator }} > {{ big("{}.total".fill(a)) }} * {{ bans.gap.numerator }}{% endif %}
{%- if bans.groups %} AND NOT {{ d.overlap("{}.groups".fill(a), "{}.groups".fill(b)) }}{% endif %}
{%- if bans.kin %} AND NOT {{ d.contains("{}.ancestors".fill(a), "{}.item_id".fill(b)) }} AND NOT {{ d.contains("{}.ancestors".fill(b), "{}.item_id".fill(a)) }}{% endif %}
{%- endmacro %}

{#- An itemset's fingerprint is the XOR of its items' marks, so adding or removing an item is one XOR. -#}
{% macro mark(code, salt=0) %}{{ d.hash("{} + {}".fill(code, salt * 2 ** 32) if salt else code) }}{% endmacro %}

{% macro fingerprint(codes, salt) %}{{ d.xor_of(codes, mark("element", salt)) }}{% endmacro %}

{#- The elements whose bit is set in the mask. -#}
{% macro chosen(elements, mask) %}{{ d.filter(elements, "({} & {}) <> 0".fill(mask, bit("place - 1"))) }}{% endmacro %}

{#- A row for each item of an itemset that has several. With a WHERE instead, DuckDB's planner would take
    the rows for few, and build a hash table of them. -#}
{% macro each_of_several(codes) %}{{ d.each("CASE WHEN {} > 1 THEN {} END".fill(d.len(codes), codes)) }}{% endmacro %}

{#- Text as a column's value, or NULL. A plain cast would round '1.5' to the item 2. -#}
{% macro exact_cast(text, column) -%}
{% set cast = text if column.kind == "text" else d.as_item(text, column) %}
{{ "CASE WHEN {} = {} THEN {} END".fill(real(cast), real(d.try_number(text)), cast) if column.kind in ("integer", "decimal") else cast }}
{%- endmacro %}

{#- A user's value as text that is the same in every session. -#}
{% macro as_text(value, column) -%}
{% if column.is_zoned %}{{ d.utc_text(value) }}
{%- elif not column.type and d.any_text is defined %}{{ d.any_text(value) }}
{%- else %}{{ d.text(value) }}{% endif %}
{%- endmacro %}

{#- A value as it goes into rule_id. With its length in front, no text can be mistaken for two. -#}
{% macro token(value) -%}
coalesce({{ d.text("length({})".fill(d.text(value))) }} || ':' || {{ d.text(value) }}, '-')
{%- endmacro %}

{% macro key_text(layout) -%}
concat_ws(', '{% for n in range(1, layout.keys + 1) %}, {{ d.text("key_{}".fill(n)) }}{% endfor %})
{%- endmacro %}

{#- The item that stands for a column's value: aisle=drinks. -#}
{% macro column_item(name, value) %}{{ (name + "=") | literal }} || {{ d.text(value) }}{% endmacro %}

{#- Items that share a label print with their id. -#}
{% macro printed_name(item_text=d.text("item")) -%}
CASE WHEN count(*) OVER (PARTITION BY label) > 1 THEN concat(label, ' [', {{ item_text }}, ']') ELSE label END
{%- endmacro %}

{% macro and_same_key(layout, left, right) -%}
{% for n in range(1, layout.keys + 1) %} AND {{ left }}.key_{{ n }} = {{ right }}.key_{{ n }}{% endfor %}
{%- endmacro %}

{% macro exact_sum(value, type) %}CAST(coalesce(sum(CAST({{ value }} AS {{ type }})), 0) AS {{ type }}){% endmacro %}

{#- A relation (item, value): the text that a column holds on most of each item's rows. -#}
{% macro commonest(column, rows) -%}
(
    SELECT item, value
    FROM (
        SELECT *, row_number() OVER (PARTITION BY item ORDER BY times DESC, value DESC) AS place
        FROM (
            SELECT item, {{ d.text(column) }} AS value, count(*) AS times
            FROM {{ rows }} AS rows
            WHERE {{ column }} IS NOT NULL
            GROUP BY 1, 2
        ) AS counted
    ) AS ranked
    WHERE place = 1
)
{%- endmacro %}
