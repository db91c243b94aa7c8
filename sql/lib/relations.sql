{#- Statements that work on any relation. -#}

{#- A relation as it is, for describing, fetching or copying it.

    Reads: relation.
    Makes: the columns that it reads.
    A row is one row of the relation. -#}
{% macro select(relation, selected=none, where=none, limit=none) %}
SELECT *{% if selected %}, {{ selected }} AS basketsql_selected{% endif +%}
FROM {{ relation }}{{ " AS basketsql_rows" if relation.endswith(")") else "" }}
{% if where %}
WHERE {{ where }}
{% endif %}
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
{% endmacro %}

{#- Reads: tables.
    Makes: the columns that it reads.
    A row is one row of one of the tables. -#}
{% macro together(tables) %}
{% for table in tables %}
SELECT * FROM {{ table }} AS one{{ "" if loop.last else " UNION ALL" }}
{% endfor %}
{% endmacro %}

{% macro row_count(table) %}
SELECT count(*) AS total FROM {{ table }} AS counted
{% endmacro %}

{% macro row_ids(table) %}
SELECT min(rowid) AS first, max(rowid) AS last FROM {{ table }}
{% endmacro %}

{% macro numbered(relation) %}
SELECT *, row_number() OVER () AS basketsql_row FROM {{ relation }}
{% endmacro %}
