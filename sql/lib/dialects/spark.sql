{#- Where Spark SQL 4 differs from duckdb.sql, which explains each name. -#}
{% set AS_IN_DUCKDB = [
    "DOUBLE", "HAS_BIT_STRINGS", "ONCE_A_ROW", "as_item", "comparable", "lowest", "may_be_nan", "median",
    "nest_by", "nest_overlaps", "same_number", "unmeasured",
] %}
{% set BIG, INLINED, MATERIALIZED, NO_HASH = "DECIMAL(38, 0)", "", "", "CAST(0 AS BIGINT)" %}
{% set WORD, WORD_BITS = "BIGINT", 63 %}
{#- A LIMIT would draw all its rows into one task. -#}
{% set STOPS_EARLY = false %}

{#- Outside ANSI mode, CAST would write a small decimal as 1E-12. -#}
{% macro text(value) %}TRY_CAST({{ value }} AS STRING){% endmacro %}
{#- A session's first lower() takes seconds to load its tables. -#}
{% macro lower(text) -%}
CASE
    WHEN octet_length({{ text }}) > length({{ text }}) THEN lower({{ text }})
    ELSE translate({{ text }}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')
END
{%- endmacro %}
{% macro hex(bytes) %}hex({{ bytes }}){% endmacro %}
{% macro json(text) %}{{ text }}{% endmacro %}
{% macro member(json, key) %}get_json_object({{ json }}, {{ ("$." + key) | literal }}){% endmacro %}
{% macro timestamp(text) %}CAST({{ text }} AS TIMESTAMP_NTZ){% endmacro %}
{% macro matches(text, pattern) %}{{ text }} RLIKE {{ pattern | literal }}{% endmacro %}
{% macro try_timestamp(text) %}TRY_CAST({{ text }} AS TIMESTAMP_NTZ){% endmacro %}
{% macro try_zoned(text) %}TRY_CAST({{ text }} AS TIMESTAMP_LTZ){% endmacro %}
{#- Counted from the epoch, since the session's zone has an hour that comes twice. -#}
{% macro in_utc(value) -%}
timestampadd(MICROSECOND, unix_micros({{ value }}), TIMESTAMP_NTZ '1970-01-01 00:00:00')
{%- endmacro %}
{% macro interval(months, days, hours, minutes, microseconds) -%}
make_interval(0, {{ months }}, 0, {{ days }}, {{ hours }}, {{ minutes }}, {{ microseconds }} * 0.000001)
{%- endmacro %}
{% macro day_number(time) %}date_diff(CAST({{ time }} AS DATE), DATE '0001-01-01'){% endmacro %}
{% macro utc_text(value) %}concat({{ text(in_utc(value)) }}, '+00'){% endmacro %}
{#- Not every type casts to a time, but each goes into JSON. -#}
{% macro any_text(value) -%}
CASE
    WHEN typeof({{ value }}) = 'timestamp' THEN concat(regexp_replace(get_json_object(to_json(
        named_struct('at', {{ value }}), map('timeZone', 'UTC', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')
    ), '$.at'), '[.]?0*$', ''), '+00')
    ELSE {{ text(value) }}
END
{%- endmacro %}
{% macro try_number(text) %}nanvl(TRY_CAST({{ text }} AS DOUBLE), NULL){% endmacro %}
{% macro fail(message) %}raise_error({{ message }}){% endmacro %}

{#- A key keeps its collation. All other text loses it in the cast. -#}
{% macro kept(value, column, is_key) -%}
{{ text(value) if column.kind == "text" and not (is_key and " collate " in column.type) else value }}
{%- endmacro %}
{% macro by_value(item) %}{{ item }}{% endmacro %}
{% macro same(a, b) %}{{ a }} <=> {{ b }}{% endmacro %}

{% macro div(a, b) %}(({{ a }}) DIV {{ b }}){% endmacro %}
{% macro int_div(a, b) %}({{ a }} DIV {{ b }}){% endmacro %}
{% macro xor(a, b) %}({{ a }} ^ {{ b }}){% endmacro %}
{% macro ones(word) %}bit_count({{ word }}){% endmacro %}
{% macro hash(number) %}xxhash64(CAST({{ number }} AS BIGINT)){% endmacro %}
{% macro from_hex(text) %}CAST(conv({{ text }}, 16, 10) AS BIGINT){% endmacro %}
{% macro part_of(value, parts) %}pmod(xxhash64({{ value }}), {{ parts }}){% endmacro %}
{% macro about_distinct(value) %}approx_count_distinct(xxhash64({{ value }})){% endmacro %}
{% macro same_pair(a, b, x, y) %}{{ a }} = {{ x }} AND {{ b }} = {{ y }}{% endmacro %}
{% macro smaller_side(relation) %}{{ relation }}{% endmacro %}

{#- Spark may work a step out twice, so numbers follow from the rows alone. -#}
{% macro row_id(order) %}row_number() OVER (ORDER BY {{ order }}){% endmacro %}
{% macro any_id() %}monotonically_increasing_id(){% endmacro %}

{#- A group's baskets are numbered in lots of about 100,000, so that no task holds them all. The lots take
    turns at runs of 504 positions, a full row of words. Rows that tie have the same content, so it does
    not matter which gets which number. -#}
{% macro position(group, content, baskets) -%}
{% set lots = baskets // 100000 + 1 %}
{% set lot %}pmod(xxhash64({{ content }}), {{ lots }}){% endset %}
{% set number -%}
(CAST(row_number() OVER (PARTITION BY {{ group }}, doublings, {{ lot }} ORDER BY {{ content }}) AS BIGINT) - 1)
{%- endset %}
({{ number }} DIV 504 * {{ lots }} + {{ lot }}) * 504 + {{ number }} % 504
{%- endmacro %}

{% macro list(elements) %}array({{ elements }}){% endmacro %}
{% macro no_numbers() %}CAST(array() AS ARRAY<INT>){% endmacro %}
{% macro numbers(first, last) %}sequence({{ first }}, {{ last }}){% endmacro %}
{% macro len(list) %}array_size({{ list }}){% endmacro %}
{% macro at(list, place) %}try_element_at({{ list }}, {{ place }}){% endmacro %}
{% macro first(list, count) %}slice({{ list }}, 1, {{ count }}){% endmacro %}
{% macro after(list, place) %}slice({{ list }}, {{ place }} + 1, array_size({{ list }})){% endmacro %}
{% macro concat(a, b) %}concat({{ a }}, {{ b }}){% endmacro %}
{% macro sorted(list) %}sort_array({{ list }}){% endmacro %}
{% macro contains(list, element) %}array_contains({{ list }}, {{ element }}){% endmacro %}
{% macro contains_all(list, elements) %}array_size(array_except({{ elements }}, {{ list }})) = 0{% endmacro %}
{% macro overlap(a, b) %}arrays_overlap({{ a }}, {{ b }}){% endmacro %}
{#- split takes a pattern, in which \Q and \E quote. -#}
{% macro split(text, separator) -%}
{% set opening, closing = "\\Q" | literal, "\\E" | literal %}
split({{ text }}, concat(
    {{ opening }}, replace({{ separator }}, {{ closing }}, {{ "\\E\\\\E\\Q" | literal }}), {{ closing }}
))
{%- endmacro %}

{% macro filter(list, condition) -%}
filter({{ list }}, (element, index) -> {{ condition.with_word("place", "(index + 1)") }})
{%- endmacro %}
{% macro transform(list, term) %}transform({{ list }}, element -> {{ term }}){% endmacro %}
{% macro xor_of(list, term) -%}
aggregate({{ list }}, CAST(0 AS BIGINT), (so_far, element) -> so_far ^ {{ term }})
{%- endmacro %}

{% macro gather(value) %}collect_list({{ value }}){% endmacro %}
{% macro gather_set(value) %}sort_array(collect_set({{ value }})){% endmacro %}
{% macro tidy(set) %}{{ set }}{% endmacro %}
{#- collect_list keeps no order, so the order rides along and is sorted afterwards. -#}
{% macro gather_by(value, order) -%}
sort_array(collect_list(named_struct('key', {{ order }}, 'value', {{ value }}))).value
{%- endmacro %}
{% macro join(list, separator) %}array_join({{ list }}, {{ separator }}){% endmacro %}

{% macro each(list) %}explode({{ list }}){% endmacro %}
{#- posexplode counts from 0, so a NULL goes in front; callers' conditions on the element drop it. -#}
{% macro each_placed(list, name) %}posexplode(array_prepend({{ list }}, NULL)) AS (place, {{ name }}){% endmacro %}
{% macro each_number(first, last) -%}
explode(CASE WHEN {{ first }} <= {{ last }} THEN sequence({{ first }}, {{ last }}) END)
{%- endmacro %}

{% macro is_named(item, given) -%}
CASE
        WHEN typeof({{ item }}) IN ('float', 'double') THEN {{ d.same_number(item, given) }}
        -- Long ids are one number as DOUBLEs.
        WHEN typeof({{ item }}) RLIKE '^(tinyint|smallint|int|bigint|decimal.*)$' THEN {{ d.same_number(item, given) }}
            AND TRY_CAST({{ given }} AS DECIMAL(38, 0)) = TRY_CAST({{ text(item) }} AS DECIMAL(38, 0))
        ELSE false
    END OR {{ text(item) }} = {{ given }}
{%- endmacro %}
