{#- Itemsets as lists of codes, and as fingerprints. -#}

{#- An itemset's fingerprint is the XOR of its items' hashes. A salt gives all items other hashes. -#}
{% macro item_hash(code, salt=0) -%}
{% set salted %}{{ code }} + {{ salt * 2 ** 32 }}{% endset %}
{{ d.hash(salted if salt else code) }}
{%- endmacro %}

{% macro fingerprint(codes, salt) %}{{ d.xor_of(codes, item_hash("element", salt)) }}{% endmacro %}

{#- XOR undoes itself, so adding an item to a fingerprint and taking one out are the same sum. -#}
{% macro with_item(fingerprint, code, salt=0) %}{{ d.xor(fingerprint, item_hash(code, salt)) }}{% endmacro %}
{% macro without_item(fingerprint, code, salt=0) %}{{ with_item(fingerprint, code, salt) }}{% endmacro %}
{% macro without_items(fingerprint, part) %}{{ d.xor(fingerprint, part) }}{% endmacro %}

{#- The elements whose bit is set in the mask. -#}
{% macro chosen(elements, mask) -%}
{% set is_set %}({{ mask }} & {{ m.bit("place - 1") }}) <> 0{% endset %}
{{ d.filter(elements, is_set) }}
{%- endmacro %}

{#- The mask that chooses all of a list, less this much. -#}
{% macro full_mask(list, less=0) %}{{ m.bit(d.len(list)) }} - {{ 1 + less }}{% endmacro %}

{#- A row for each item of an itemset that has several. With a WHERE instead, DuckDB's planner would take
    the rows for few, and build a hash table of them. -#}
{% macro each_of_several(codes) -%}
{% set several %}CASE WHEN {{ d.len(codes) }} > 1 THEN {{ codes }} END{% endset %}
{{ d.each(several) }}
{%- endmacro %}

{#- Whether two rows of the items table may share an itemset. -#}
{% macro may_meet(a, b, bans) -%}
true
{% if bans.gap is not none %}
        AND NOT CAST(abs({{ a }}.count - {{ b }}.count) AS {{ d.BIG }}) * {{ bans.gap.denominator }}
            > {{ m.big(a ~ ".total") }} * {{ bans.gap.numerator }}
{% endif %}
{% if bans.groups %}
        AND NOT {{ d.overlap(a ~ ".groups", b ~ ".groups") }}
{% endif %}
{% if bans.ancestors %}
        AND NOT {{ d.contains(a ~ ".ancestors", b ~ ".item_id") }}
        AND NOT {{ d.contains(b ~ ".ancestors", a ~ ".item_id") }}
{% endif %}
{%- endmacro %}

{% macro last(list) %}{{ d.at(list, d.len(list)) }}{% endmacro %}
{% macro with_last(list, element) %}{{ d.concat(list, d.list(element)) }}{% endmacro %}
{% macro or_no_numbers(list) %}coalesce({{ list }}, {{ d.no_numbers() }}){% endmacro %}

{#- A relation (id, length, one, other, pair): every two codes of each itemset, and their fingerprint. -#}
{% macro pairs_in(itemsets, salt) -%}
(
    SELECT *, {{ with_item(item_hash("one", salt), "other", salt) }} AS pair
    FROM (
        SELECT id, {{ d.len("codes") }} AS length, one, {{ d.each(d.after("codes", "place")) }} AS other
        FROM (SELECT id, codes, {{ d.each_placed("codes", "one") }} FROM {{ itemsets }} AS itemsets) AS firsts
        WHERE one IS NOT NULL
    ) AS members
)
{%- endmacro %}

{#- The band of a basket's size. Each size up to 8 is a band, and after that each is a fifth wider than the last. -#}
{% macro band(size) -%}
CAST(CASE
        WHEN {{ size }} < 9 THEN {{ size }}
        ELSE 9 + floor(ln({{ m.real(size) }} / 9) / ln({{ m.real("1.2") }}))
    END AS INTEGER)
{%- endmacro %}
