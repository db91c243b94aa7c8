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
{% for n in range(1, layout.segments + 1) %} AND {{ left }}.segment_{{ n }} IS NOT DISTINCT FROM {{ right }}.segment_{{ n }}{% endfor %}
{%- endmacro %}

{#- The `by` columns under their own names, as each result table starts. -#}
{% macro segment_columns(layout) -%}
{% for name in layout.segment_names %}segments.segment_{{ loop.index }} AS {{ name | identifier }}, {% endfor %}
{%- endmacro %}

{#- Frames write a missing number as NaN, and an ENUM would sort by its position. -#}
{% macro plain(value, column) -%}
{% if column.kind == "float" %}nullif({{ value }}, CAST('NaN' AS {{ column.type }}))
{%- elif column.type.startswith("ENUM") or column.type == '"NULL"' %}CAST({{ value }} AS VARCHAR)
{%- else %}{{ value }}{% endif %}
{%- endmacro %}

{#- Thresholds are fractions, compared in 128-bit integers: no rounding can move a boundary. -#}
{% macro big(number) %}CAST({{ number }} AS HUGEINT){% endmacro %}

{% macro ceiling(total, numerator, denominator) -%}
CAST(({{ big(total) }} * {{ numerator }} + {{ denominator }} - 1) // {{ denominator }} AS BIGINT)
{%- endmacro %}

{% macro share_of(total, share) %}{{ ceiling(total, share.numerator, share.denominator) }}{% endmacro %}

{% macro at_least(part, whole, share) -%}
{{ big(part) }} * {{ share.denominator }} >= {{ big(whole) }} * {{ share.numerator }}
{%- endmacro %}

{#- One of several parts of a step that would not fit in memory whole. -#}
{% macro in_part(value, part) -%}
{% if part.of > 1 %}hash({{ value }}) % {{ part.of }} = {{ part.number }}{% else %}true{% endif %}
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
{% if is_merged %}CAST(sum(CAST(1 AS BIGINT) << power) AS BIGINT){% else %}count(*){% endif %}
{%- endmacro %}

{#- Whether two rows of the items table may share an itemset. -#}
{% macro may_meet(a, b, bans) -%}
true
{%- if bans.gap is not none %} AND NOT {{ big("abs({}.count - {}.count)".fill(a, b)) }} * {{ bans.gap.denominator }} > {{ big("{}.total".fill(a)) }} * {{ bans.gap.numerator }}{% endif %}
{%- if bans.groups %} AND NOT list_has_any({{ a }}.groups, {{ b }}.groups){% endif %}
{%- if bans.kin %} AND NOT list_contains({{ a }}.ancestors, {{ b }}.item_id) AND NOT list_contains({{ b }}.ancestors, {{ a }}.item_id){% endif %}
{%- endmacro %}

{#- An itemset's fingerprint is the XOR of its items' marks, so adding or removing an item is one XOR. -#}
{% macro mark(code, salt=0) %}hash(CAST({{ code }} AS BIGINT){% if salt %} + {{ salt * 2 ** 32 }}{% endif %}){% endmacro %}

{% macro fingerprint(codes, salt) -%}
list_aggregate(list_transform({{ codes }}, lambda code: {{ mark("code", salt) }}), 'bit_xor')
{%- endmacro %}

{#- The elements whose bit is set in the mask. -#}
{% macro chosen(elements, mask) -%}
list_filter({{ elements }}, lambda element, place: ({{ mask }} >> (place - 1)) & 1 = 1)
{%- endmacro %}

{#- Text as a column's type, or NULL. A plain cast would round '1.5' to the item 2. -#}
{% macro exact_cast(text, column) -%}
{% set cast = "TRY_CAST({} AS {})".fill(text, column.type) %}
{% if column.kind in ("integer", "decimal") %}CASE WHEN CAST({{ cast }} AS DOUBLE) = TRY_CAST({{ text }} AS DOUBLE) THEN {{ cast }} END
{%- else %}{{ cast }}{% endif %}
{%- endmacro %}

{% macro and_same_key(layout, left, right) -%}
{% for n in range(1, layout.keys + 1) %} AND {{ left }}.key_{{ n }} = {{ right }}.key_{{ n }}{% endfor %}
{%- endmacro %}

{% macro exact_sum(value, type) %}CAST(coalesce(sum(CAST({{ value }} AS {{ type }})), 0) AS {{ type }}){% endmacro %}
