{#- What engines spell differently, as DuckDB spells it. Templates reach these as d.name(). Each other engine's file
    gives its own spellings, and lists those that it shares with this one. Lists count from 1. -#}

{% set DOUBLE, BIG, MATERIALIZED, NO_HASH = "DOUBLE", "HUGEINT", "MATERIALIZED ", "CAST(0 AS UBIGINT)" %}
{% set INLINED = "NOT MATERIALIZED " %}
{#- Whether a LIMIT makes a statement stop early, at no other cost. -#}
{% set STOPS_EARLY = true %}
{#- The integer that bitmaps are made of, and the bits of it that are used: a multiple of 63, so never the sign. -#}
{% set WORD, WORD_BITS = "HUGEINT", 126 %}
{#- Whether one long string of bits is faster than as many integers. -#}
{% set HAS_BIT_STRINGS = false %}

{% macro text(value) %}CAST({{ value }} AS VARCHAR){% endmacro %}
{% macro lower(text) %}lower({{ text }}){% endmacro %}
{% macro json(text) %}CAST({{ text }} AS JSON){% endmacro %}
{% macro member(json, key) %}({{ json }} ->> {{ key | literal }}){% endmacro %}
{% macro timestamp(text) %}CAST({{ text }} AS TIMESTAMP){% endmacro %}
{% macro try_number(text) %}nullif(TRY_CAST({{ text }} AS DOUBLE), 'NaN'){% endmacro %}
{% macro fail(message) %}error({{ message }}){% endmacro %}

{% macro matches(text, pattern) %}regexp_matches({{ text }}, {{ pattern | literal }}){% endmacro %}
{#- These two read text that looks like a time. If it is none, they give NULL or an error that names it. -#}
{% macro try_timestamp(text) %}TRY_CAST({{ text }} AS TIMESTAMP){% endmacro %}
{% macro try_zoned(text) %}TRY_CAST({{ text }} AS TIMESTAMPTZ){% endmacro %}
{% macro in_utc(value) -%}
CASE WHEN isfinite({{ value }}) THEN make_timestamp(epoch_us({{ value }})) ELSE {{ timestamp(text(value)) }} END
{%- endmacro %}
{% macro interval(months, days, hours, minutes, microseconds) -%}
CAST('{{ months }} months {{ days }} days {{ hours }} hours {{ minutes }} minutes {{ microseconds }} microseconds'
    AS INTERVAL)
{%- endmacro %}
{#- Days since 0001-01-01. Infinity is taken as 9999-12-31. -#}
{% macro day_number(time) -%}
CAST(CASE
    WHEN isfinite({{ time }}) THEN CAST({{ time }} AS DATE) - DATE '0001-01-01'
    WHEN {{ time }} > '2000-01-01' THEN 3652058
    WHEN {{ time }} IS NOT NULL THEN 0
END AS INTEGER)
{%- endmacro %}

{#- A zoned timestamp as text, whatever the session's time zone and calendar. -#}
{% macro utc_text(value) -%}
CASE WHEN isfinite({{ value }}) THEN make_timestamp(epoch_us({{ value }})) || '+00' ELSE {{ text(value) }} END
{%- endmacro %}
{#- A value of a type that we have not seen, as text. -#}
{% macro any_text(value) -%}
{% set zoned %}TRY_CAST({{ value }} AS TIMESTAMPTZ){% endset %}
CASE
    WHEN typeof({{ value }}) = 'TIMESTAMP WITH TIME ZONE' THEN {{ utc_text(zoned) }}
    ELSE {{ text(value) }}
END
{%- endmacro %}

{#- A source's value as we keep it. An ENUM would sort by its position. Keys group under their column's
    collation; all other text loses it on the way through bytes. -#}
{% macro kept(value, column, is_key) -%}
{% if column.type.startswith("ENUM") or column.type == '"NULL"' %}{{ text(value) }}
{%- elif column.type == "VARCHAR" and not (is_key or column.is_uncollated) %}decode(encode({{ value }}))
{%- else %}{{ value }}{% endif %}
{%- endmacro %}
{% macro by_value(item) -%}
CASE WHEN typeof({{ item }}) LIKE 'ENUM%' THEN {{ text(item) }} END ASC, {{ item }}
{%- endmacro %}
{% macro same(a, b) %}{{ a }} IS NOT DISTINCT FROM {{ b }}{% endmacro %}

{#- Text that names an item, and an item, in forms that can be compared. -#}
{% macro as_item(text, column) %}TRY_CAST({{ text }} AS {{ column.type }}){% endmacro %}
{% macro comparable(item, column) %}{{ item }}{% endmacro %}

{#- Whole division: of any numbers, and of two plain integers. -#}
{% macro div(a, b) %}(({{ a }}) // {{ b }}){% endmacro %}
{% macro int_div(a, b) %}({{ a }} // {{ b }}){% endmacro %}
{% macro xor(a, b) %}xor({{ a }}, {{ b }}){% endmacro %}
{% macro ones(word) %}CAST(bit_count({{ word }}) AS SMALLINT){% endmacro %}
{% macro hash(number) %}hash(CAST({{ number }} AS BIGINT)){% endmacro %}
{% macro from_hex(text) %}CAST('0x' || {{ text }} AS BIGINT){% endmacro %}
{% macro part_of(value, parts) %}hash({{ value }}) % {{ parts }}{% endmacro %}
{% macro about_distinct(value) %}approx_count_distinct(hash({{ value }})){% endmacro %}

{#- Joining on one number, made from two tables, leaves the planner only the join order that works. -#}
{% macro same_pair(a, b, x, y) -%}
CAST({{ a }} AS BIGINT) * 4294967296 + {{ b }} = CAST({{ x }} AS BIGINT) * 4294967296 + {{ y }}
{%- endmacro %}

{#- The side of a join to build the hash table from. The planner takes an unnest for as many rows as it reads, so
    it underrates the other side, and takes this for one row. -#}
{% macro smaller_side(relation) -%}
(SELECT unnest(list(small), recursive := true) FROM {{ relation }} AS small)
{%- endmacro %}
{#- A WITH query that the planner has no statistics for. -#}
{% macro unmeasured(select) %}{{ select }}{% endmacro %}
{#- Ends a subquery whose columns are not to be worked out again wherever they are used. -#}
{% set ONCE_A_ROW = "" %}

{#- Numbers from 1, for rows that `order` tells apart; and any distinct numbers, for very many rows. -#}
{% macro row_id(order) %}row_number() OVER (){% endmacro %}
{% macro any_id() %}row_number() OVER (){% endmacro %}

{#- Distinct small numbers within each group and doublings. One sort serves both functions, and leaves a
    group's rows together, which makes grouping them much faster. -#}
{% macro position(group, content, baskets) -%}
CAST(
    row_number() OVER (ORDER BY {{ group }} ASC, doublings ASC)
        - rank() OVER (ORDER BY {{ group }} ASC, doublings ASC) AS INTEGER
)
{%- endmacro %}

{% macro list(elements) %}[{{ elements }}]{% endmacro %}
{% macro no_numbers() %}CAST([] AS INTEGER[]){% endmacro %}
{% macro numbers(first, last) %}CAST(range({{ first }}, {{ last }} + 1) AS INTEGER[]){% endmacro %}
{% macro len(list) %}len({{ list }}){% endmacro %}
{% macro at(list, place) %}{{ list }}[{{ place }}]{% endmacro %}
{% macro first(list, count) %}{{ list }}[1:{{ count }}]{% endmacro %}
{% macro after(list, place) %}{{ list }}[{{ place }} + 1:]{% endmacro %}
{% macro concat(a, b) %}list_concat({{ a }}, {{ b }}){% endmacro %}
{% macro sorted(list) %}list_sort({{ list }}, 'ASC'){% endmacro %}
{% macro contains(list, element) %}list_contains({{ list }}, {{ element }}){% endmacro %}
{% macro contains_all(list, elements) %}list_has_all({{ list }}, {{ elements }}){% endmacro %}
{% macro overlap(a, b) %}list_has_any({{ a }}, {{ b }}){% endmacro %}
{% macro join(list, separator) %}array_to_string({{ list }}, {{ separator }}){% endmacro %}
{% macro split(text, separator) %}string_split({{ text }}, {{ separator }}){% endmacro %}

{#- The condition and the term may use `element`, and the condition its `place`. -#}
{% macro filter(list, condition) %}list_filter({{ list }}, lambda element, place: {{ condition }}){% endmacro %}
{% macro transform(list, term) %}list_transform({{ list }}, lambda element: {{ term }}){% endmacro %}
{% macro xor_of(list, term) -%}
list_aggregate(list_transform({{ list }}, lambda element: {{ term }}), 'bit_xor')
{%- endmacro %}

{#- Aggregates. A set is gathered, and then tidied: sorted, with each element once. -#}
{% macro gather(value) %}list({{ value }}){% endmacro %}
{% macro gather_by(value, order) %}list({{ value }} ORDER BY {{ order }} ASC){% endmacro %}
{% macro median(number) %}median({{ number }}){% endmacro %}
{#- As min, for a value of any type. -#}
{% macro lowest(value) %}min({{ value }}){% endmacro %}
{% macro gather_set(value) %}list_sort(list({{ value }}), 'ASC'){% endmacro %}
{% macro tidy(set) -%}
{% set is_new %}place = 1 OR element <> {{ set }}[place - 1]{% endset %}
{{ filter(set, is_new) }}
{%- endmacro %}

{#- A list of lists, as users get it: the aggregate that makes one, and whether it shares an element with a list. -#}
{% macro nest_by(list, order) %}{{ d.gather_by(list, order) }}{% endmacro %}
{% macro nest_overlaps(nest, list) %}{{ d.overlap("flatten(" ~ nest ~ ")", list) }}{% endmacro %}

{#- A row for each element. Each stands alone in a SELECT list, at most once. -#}
{% macro each(list) %}unnest({{ list }}){% endmacro %}
{% macro each_placed(list, name) -%}
unnest({{ list }}) AS {{ name }}, unnest(range(1, len({{ list }}) + 1)) AS place
{%- endmacro %}
{% macro each_number(first, last) %}unnest(range({{ first }}, {{ last }} + 1)){% endmacro %}

{#- For values whose type is known only when the statement runs: whether it has NaN, and whether some text names
    an item when it is read as the item's type. 1 is 1.0, but 1.5 is not 2. -#}
{% macro may_be_nan(value) %}lower(typeof({{ value }})) IN ('float', 'double'){% endmacro %}
{% macro same_number(item, text) %}{{ d.try_number(text) }} = {{ d.try_number(d.text(item)) }}{% endmacro %}
{% macro is_named(item, text) -%}
TRY(cast_to_type({{ text }}, {{ item }})) = {{ item }}
        AND (typeof({{ item }}) IN ('FLOAT', 'VARCHAR') OR coalesce({{ same_number(item, text) }}, true))
{%- endmacro %}
