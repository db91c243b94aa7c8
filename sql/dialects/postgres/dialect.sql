{#- PostgreSQL 14 or later. ../../dialect.sql explains each name. -#}
{% set DOUBLE, MATERIALIZED, NO_MARK = "DOUBLE PRECISION", "MATERIALIZED ", "CAST(0 AS BIGINT)" %}
{% set STOPS_EARLY = true %}
{% set NUMBER = "'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,2})? *$'" %}

{#- "C" orders text by its bytes, whatever the server's collation. -#}
{% macro text(value) %}(CAST({{ value }} AS TEXT) COLLATE "C"){% endmacro %}
{% macro hex(bytes) %}encode({{ bytes }}, 'hex'){% endmacro %}
{% macro json(text) %}CAST({{ text }} AS JSON){% endmacro %}
{% macro timestamp(text) %}CAST({{ text }} AS TIMESTAMP){% endmacro %}
{#- JSON writes a time in one way, whatever DateStyle is. -#}
{% macro utc_text(value) -%}
({{ text("translate(CAST(to_json(({}) AT TIME ZONE 'UTC') AS TEXT), 'T\"', ' ')".fill(value)) }} || CASE WHEN isfinite({{ value }}) THEN '+00' ELSE '' END)
{%- endmacro %}
{% macro any_text(value) -%}
CASE
    WHEN pg_typeof({{ value }}) = 'timestamptz'::regtype THEN {{ utc_text("CAST(to_json({}) #>> '{{}}' AS TIMESTAMPTZ)".fill(value)) }}
    ELSE {{ text(value) }}
END
{%- endmacro %}
{% macro big(number) %}CAST({{ number }} AS NUMERIC){% endmacro %}
{% macro try_number(text) %}CASE WHEN {{ text }} ~ {{ NUMBER }} THEN CAST({{ text }} AS NUMERIC) END{% endmacro %}
{#- A cast that cannot succeed, of a value that the planner cannot work out beforehand. -#}
{% macro fail(message) %}CAST((SELECT {{ message }}) AS BOOLEAN){% endmacro %}

{#- A key may ignore case, as citext or by its collation. 1.0 and 1.00 are one item, NaN is none, and a domain
    gives way to its base type. -#}
{% macro kept(value, column, is_key) -%}
{% if not column.type or (is_key and (column.type.endswith("citext") or column.is_loose is defined)) or column.element %}{{ value }}
{%- elif column.kind == "text" %}{{ text(value) }}
{%- elif column.type == "numeric" %}nullif(trim_scale({{ value }}), 'NaN')
{%- elif column.kind == "decimal" %}CAST(nullif({{ value }}, 'NaN') AS {{ column.type }})
{%- else %}CAST({{ value }} AS {{ column.type }}){% endif %}
{%- endmacro %}
{% macro by_value(item) %}CASE WHEN pg_typeof({{ item }}) IN ('text', 'varchar', 'bpchar') THEN {{ text(item) }} END, {{ item }}{% endmacro %}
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
{% macro part_of(value, parts) %}{{ value }} % {{ parts }}{% endmacro %}
{% macro about_distinct(value) %}count(DISTINCT hash_array_extended(ARRAY[{{ value }}], 0)){% endmacro %}
{% macro same_pair(a, b, x, y) %}(CAST({{ a }} AS BIGINT) << 32) + {{ b }} = (CAST({{ x }} AS BIGINT) << 32) + {{ y }}{% endmacro %}

{% macro row_id(order) %}row_number() OVER (){% endmacro %}
{% macro any_id() %}row_number() OVER (){% endmacro %}
{% macro position(group, content, baskets) %}CAST(row_number() OVER (PARTITION BY {{ group }}, power) - 1 AS INTEGER){% endmacro %}

{% macro list(elements) %}ARRAY[{{ elements }}]{% endmacro %}
{% macro no_numbers() %}CAST('{}' AS INTEGER[]){% endmacro %}
{% macro numbers(first, last) %}ARRAY(SELECT generate_series({{ first }}, {{ last }})){% endmacro %}
{% macro len(list) %}cardinality({{ list }}){% endmacro %}
{% macro at(list, place) %}{{ list }}[{{ place }}]{% endmacro %}
{% macro after(list, place) %}{{ list }}[{{ place }} + 1:]{% endmacro %}
{% macro concat(a, b) %}array_cat({{ a }}, {{ b }}){% endmacro %}
{% macro sorted(list) %}ARRAY(SELECT unnest({{ list }}) ORDER BY 1){% endmacro %}
{% macro contains(list, element) %}({{ element }} = ANY ({{ list }})){% endmacro %}
{% macro overlap(a, b) %}({{ a }} && {{ b }}){% endmacro %}
{% macro split(text, separator) %}string_to_array({{ text }}, {{ separator }}){% endmacro %}

{% macro filter(list, condition) -%}
ARRAY(SELECT element FROM unnest({{ list }}) WITH ORDINALITY AS elements (element, place) WHERE {{ condition }} ORDER BY place)
{%- endmacro %}
{% macro transform(list, term) -%}
CASE WHEN {{ list }} IS NOT NULL THEN ARRAY(SELECT {{ term }} FROM unnest({{ list }}) WITH ORDINALITY AS elements (element, place) ORDER BY place) END
{%- endmacro %}
{% macro xor_of(list, term) %}(SELECT bit_xor({{ term }}) FROM unnest({{ list }}) AS element){% endmacro %}

{% macro gather(value) %}array_agg({{ value }}){% endmacro %}
{% macro gather_set(value) %}array_agg(DISTINCT {{ value }} ORDER BY {{ value }}){% endmacro %}
{% macro tidy(set) %}{{ set }}{% endmacro %}
{% macro gather_by(value, order) %}array_agg({{ value }} ORDER BY {{ order }}){% endmacro %}
{% macro join(list, separator) %}array_to_string({{ list }}, {{ separator }}){% endmacro %}

{% macro each(list) %}unnest({{ list }}){% endmacro %}
{% macro each_placed(list, name) %}unnest({{ list }}) AS {{ name }}, generate_subscripts({{ list }}, 1) AS place{% endmacro %}
{% macro each_number(first, last) %}generate_series({{ first }}, {{ last }}){% endmacro %}
