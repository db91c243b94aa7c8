{#- The lines that are baskets, numbered, with nothing in them but items. In SPMF, -1 ends a visit and -2
    ends the line, and utilities follow a colon. Orange writes an amount after an item, as in tea=2.

    1 2 -1 3 -1 -2   ->   item [1, 2, 3], visit [0, 0, 1]

    cSPADE's lines start with a customer, a time and a size. The first of these becomes a further column.

    7 10 2 tea jam   ->   item [tea, jam], visit [10, 10], customer 7

    Reads: lines.
    Makes: line, item, visit.
    A row is one basket. -#}
{% import "files/cell_text.sql" as cell %}
SELECT
    row_number() OVER () AS line,
{% if signs.get("has_sizes") %}
    item, list_transform(item, lambda cell: time) AS visit, customer
FROM (
    SELECT item[4:] AS item, lines.item[1] AS customer, CAST(lines.item[2] AS BIGINT) AS time
{% elif signs.get("has_marks") %}
    list_select(item, places) AS item,
    -- As many visits have ended before an item as there are marks before it.
    list_transform(places, lambda place, n: place - n) AS visit
FROM (
    SELECT item, list_filter(range(1, len(item) + 1), lambda place: item[place] NOT IN ('-1', '-2')) AS places
{% else %}
    item, CAST(NULL AS BIGINT[]) AS visit
FROM (
    {% if signs.get("has_utilities") %}
    SELECT string_split(trim(split_part(array_to_string(item, ' '), ':', 1)), ' ') AS item
    {% elif has_amounts %}
    SELECT list_transform(item, lambda cell: regexp_replace(cell, ' *= *[\d.]+$', '')) AS item
    {% else %}
    SELECT item
    {% endif %}
{% endif %}
    FROM {{ lines }} AS lines
    WHERE {% if words %}NOT {{ cell.is_comment("lines.item") }}{% else %}true{% endif +%}
    {% if signs.get("has_notes") %}
        AND NOT {{ cell.is_spmf_note("lines.item") }}
    {% endif %}
)
