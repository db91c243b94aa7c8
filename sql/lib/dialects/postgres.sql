{#- Where PostgreSQL 14 or later differs from duckdb.sql, which explains each name. -#}
{% set AS_IN_DUCKDB = [
    "INLINED", "MATERIALIZED", "STOPS_EARLY", "after", "any_id", "at", "day_number", "each", "first", "interval",
    "join", "json", "lower", "member", "row_id", "same_number", "timestamp",
] %}
{% set DOUBLE, BIG, NO_HASH = "DOUBLE PRECISION", "NUMERIC", "CAST(0 AS BIGINT)" %}
{% set WORD, WORD_BITS, HAS_BIT_STRINGS = "BIGINT", 63, true %}
{% set NUMBER = "'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,2})? *$'" %}

{#- "C" orders text by its bytes, whatever the server's collation. -#}
{% macro text(value) %}(CAST({{ value }} AS TEXT) COLLATE "C"){% endmacro %}
{% macro hex(bytes) %}encode({{ bytes }}, 'hex'){% endmacro %}
{% macro matches(text, pattern) %}{{ text }} ~ {{ pattern | literal }}{% endmacro %}
{% macro try_timestamp(text) %}CAST({{ text }} AS TIMESTAMP){% endmacro %}
{% macro try_zoned(text) %}CAST({{ text }} AS TIMESTAMPTZ){% endmacro %}
{% macro in_utc(value) %}(({{ value }}) AT TIME ZONE 'UTC'){% endmacro %}
{#- JSON writes a time in one way, whatever DateStyle is. -#}
{% macro utc_text(value) -%}
{% set zoned %}CAST({{ value }} AS TIMESTAMPTZ){% endset %}
{% set written %}translate(CAST(to_json({{ in_utc(zoned) }}) AS TEXT), 'T"', ' '){% endset %}
({{ text(written) }} || CASE WHEN isfinite({{ zoned }}) THEN '+00' ELSE '' END)
{%- endmacro %}
{% macro any_text(value) -%}
{% set zoned %}CAST(to_json({{ value }}) #>> '{}' AS TIMESTAMPTZ){% endset %}
CASE
    WHEN pg_typeof({{ value }}) = 'timestamptz'::regtype THEN {{ utc_text(zoned) }}
    ELSE {{ text(value) }}
END
{%- endmacro %}
{% macro try_number(text) %}CASE WHEN {{ text }} ~ {{ NUMBER }} THEN CAST({{ text }} AS NUMERIC) END{% endmacro %}
{#- A cast that cannot succeed, of a value that the planner cannot work out beforehand. -#}
{% macro fail(message) %}CAST((SELECT {{ message }}) AS BOOLEAN){% endmacro %}

{#- A key may ignore case, as citext or by its collation. 1.0 and 1.00 are one item, NaN is none, and a domain
    gives way to its base type. -#}
{% macro kept(value, column, is_key) -%}
{% set ignores_case = column.type.endswith("citext") or column.is_loose is defined %}
{% if not column.type or (is_key and ignores_case) or column.element %}{{ value }}
{%- elif column.kind == "text" %}{{ text(value) }}
{%- elif column.type == "numeric" %}nullif(trim_scale({{ value }}), 'NaN')
{%- elif column.kind == "decimal" %}CAST(nullif({{ value }}, 'NaN') AS {{ column.type }})
{%- else %}CAST({{ value }} AS {{ column.type }}){% endif %}
{%- endmacro %}
{% macro by_value(item) -%}
CASE WHEN pg_typeof({{ item }}) IN ('text', 'varchar', 'bpchar') THEN {{ text(item) }} END, {{ item }}
{%- endmacro %}
{#- Unlike IS NOT DISTINCT FROM, this can be a hash join. -#}
{% macro same(a, b) %}ARRAY[{{ a }}] = ARRAY[{{ b }}]{% endmacro %}

{#- There is no TRY_CAST, so all but numbers are compared as text, which the engine has spelled. -#}
{% macro as_item(given, column) %}{{ try_number(given) if column.is_number else given }}{% endmacro %}
{% macro comparable(item, column) %}{{ item if column.is_number else text(item) }}{% endmacro %}

{% macro div(a, b) %}div({{ a }}, {{ b }}){% endmacro %}
{% macro int_div(a, b) %}({{ a }} / {{ b }}){% endmacro %}
{% macro xor(a, b) %}({{ a }} # {{ b }}){% endmacro %}
{% macro ones(word) %}bit_count(CAST({{ word }} AS BIT(64))){% endmacro %}
{% macro hash(number) %}hashint8extended({{ number }}, 0){% endmacro %}
{% macro from_hex(text) %}CAST(CAST('x' || lpad({{ text }}, 16, '0') AS BIT(64)) AS BIGINT){% endmacro %}
{% macro part_of(value, parts) %}{{ value }} % {{ parts }}{% endmacro %}
{% macro about_distinct(value) %}count(DISTINCT hash_array_extended(ARRAY[{{ value }}], 0)){% endmacro %}

{#- It hashes a number by the XOR of its halves, so with a power of 2 here, whole runs of pairs would collide. -#}
{% macro same_pair(a, b, x, y) -%}
CAST({{ a }} AS BIGINT) * 4295967299 + {{ b }} = CAST({{ x }} AS BIGINT) * 4295967299 + {{ y }}
{%- endmacro %}

{% macro smaller_side(relation) %}{{ relation }}{% endmacro %}
{#- From step to step its guess runs down to one row or up to trillions, and either way it joins in nested loops, and
    may never end. These two joins add no row. Each test for NULL divides the guess by 200, and the second join
    then sets it. -#}
{% macro unmeasured(select) -%}
SELECT step.* FROM (SELECT step.* FROM (
    {{ select | indented }}
) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
{%- endmacro %}
{% set ONCE_A_ROW = "OFFSET 0" %}

{% macro position(group, content, baskets) -%}
CAST(row_number() OVER (PARTITION BY {{ group }}, doublings) - 1 AS INTEGER)
{%- endmacro %}

{% macro list(elements) %}ARRAY[{{ elements }}]{% endmacro %}
{% macro no_numbers() %}CAST('{}' AS INTEGER[]){% endmacro %}
{% macro numbers(first, last) %}ARRAY(SELECT generate_series({{ first }}, {{ last }})){% endmacro %}
{% macro len(list) %}cardinality({{ list }}){% endmacro %}
{% macro concat(a, b) %}array_cat({{ a }}, {{ b }}){% endmacro %}
{% macro sorted(list) %}ARRAY(SELECT unnest({{ list }}) ORDER BY 1){% endmacro %}
{% macro contains(list, element) %}({{ element }} = ANY ({{ list }})){% endmacro %}
{% macro contains_all(list, elements) %}({{ list }} @> {{ elements }}){% endmacro %}
{% macro overlap(a, b) %}({{ a }} && {{ b }}){% endmacro %}
{% macro split(text, separator) %}string_to_array({{ text }}, {{ separator }}){% endmacro %}

{% macro filter(list, condition) -%}
ARRAY(
    SELECT element FROM unnest({{ list }}) WITH ORDINALITY AS elements (element, place)
    WHERE {{ condition }} ORDER BY place
)
{%- endmacro %}
{% macro transform(list, term) -%}
CASE WHEN {{ list }} IS NOT NULL THEN ARRAY(
    SELECT {{ term }} FROM unnest({{ list }}) WITH ORDINALITY AS elements (element, place) ORDER BY place
) END
{%- endmacro %}
{% macro xor_of(list, term) %}(SELECT bit_xor({{ term }}) FROM unnest({{ list }}) AS element){% endmacro %}

{% macro gather(value) %}array_agg({{ value }}){% endmacro %}
{% macro median(number) %}percentile_cont(0.5) WITHIN GROUP (ORDER BY {{ number }}){% endmacro %}
{% macro lowest(value) %}(array_agg({{ value }} ORDER BY {{ value }}))[1]{% endmacro %}
{% macro gather_set(value) %}array_agg(DISTINCT {{ value }} ORDER BY {{ value }}){% endmacro %}
{% macro tidy(set) %}{{ set }}{% endmacro %}
{% macro gather_by(value, order) %}array_agg({{ value }} ORDER BY {{ order }}){% endmacro %}

{#- The lists in an array must all have one length, so a list of lists is JSON. Its readers would round a decimal. -#}
{% macro _as_json(list) -%}
CASE WHEN pg_typeof({{ list }}) = CAST('numeric[]' AS REGTYPE) THEN to_jsonb(CAST({{ list }} AS TEXT[]))
            ELSE to_jsonb({{ list }}) END
{%- endmacro %}
{% macro nest_by(list, order) %}jsonb_agg({{ _as_json(list) }} ORDER BY {{ order }}){% endmacro %}
{% macro nest_overlaps(nest, list) -%}
({{ nest }} @> ANY (ARRAY(SELECT jsonb_build_array({{ _as_json("ARRAY[one]") }}) FROM unnest({{ list }}) AS one)))
{%- endmacro %}

{% macro each_placed(list, name) -%}
unnest({{ list }}) AS {{ name }}, generate_subscripts({{ list }}, 1) AS place
{%- endmacro %}
{% macro each_number(first, last) %}generate_series({{ first }}, {{ last }}){% endmacro %}

{% macro may_be_nan(value) %}pg_typeof({{ value }}) IN ('real', 'double precision', 'numeric'){% endmacro %}
{% macro is_named(item, given) -%}
CASE
        WHEN pg_typeof({{ item }}) IN ('smallint', 'integer', 'bigint', 'numeric', 'real', 'double precision')
            THEN {{ d.same_number(item, given) }}
        ELSE false
    END OR {{ text(item) }} = {{ given }}
{%- endmacro %}
