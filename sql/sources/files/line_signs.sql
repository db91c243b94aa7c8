{#- Which conventions of SPMF and cSPADE a file follows. Each could be plain items in another file, so it counts
    only where the whole file agrees. `words` says that spaces separate the items. -#}
{% import "files/cell_text.sql" as cell %}
WITH judged AS (
    SELECT
        line,
        item,
        array_to_string(item, ' ') AS text,
        {{ cell.is_spmf_note("item") if words else "false" }} AS is_note,
        -- cSPADE's lines give a customer, a time, and how many items follow.
        len(item) > 3 AND item[3] = CAST(len(item) - 3 AS VARCHAR)
            AND regexp_full_match(item[2], '\d{1,18}') AS is_sized
    FROM {{ lines }}
    WHERE {% if words %}NOT {{ cell.is_comment("item") }}{% else %}true{% endif +%}
),
found AS (
    SELECT
        bool_or(suffix(text, ' -1 -2')) AS ends_in_marks,
        bool_and(item[-1] IN ('-1', '-2')) FILTER (NOT is_note) AS always_ends_in_a_mark,
        bool_or(contains(text, ' -1 ') OR item[-1] IN ('-1', '-2')) FILTER (NOT is_note) AS holds_marks,
        -- Where -1 is a value, it comes first too, or other negative numbers come with it.
        bool_or(regexp_matches(text, '^-[12] [^-]|(^| )-([03-9]|[12][\d.]|2 )')) FILTER (NOT is_note) AS is_signed,
        bool_and(regexp_full_match(text, '[\d ]+:[-\d.]+:[-\d. ]+')) FILTER (NOT is_note) AS with_utilities,
        bool_and(regexp_full_match(text, '[-\d.: ]+')) FILTER (NOT is_note) AS are_numbers,
        bool_or(prefix(text, '@ITEM=')) AS with_labels,
        min(nullif(regexp_extract(text, '<\d+>|\d+\[\d+\]'), '')) FILTER (NOT is_note) AS annotated,
        count(*) FILTER (NOT is_note) AS lines,
        count(*) FILTER (is_sized) AS sized,
        count(DISTINCT item[3]) FILTER (is_sized) AS sizes,
        count(DISTINCT item[:2]) FILTER (is_sized) AS visits,
        arg_min(text, line) FILTER (NOT is_sized AND NOT is_note) AS unsized
    FROM judged
)
SELECT
{% if words %}
    ends_in_marks OR always_ends_in_a_mark OR (holds_marks AND NOT is_signed) AS has_marks,
    with_utilities AS has_utilities,
    with_labels AS has_labels,
    has_marks OR has_labels OR are_numbers AS has_notes,
{% else %}
    ends_in_marks AS has_marks,
{% endif %}
    annotated,
    -- Rows of one width may share their third number by chance, but then they share their first two as well.
    NOT has_marks AND sized > 1 AND sized * 4 >= lines * 3 AND (sizes > 1 OR visits = sized) AS has_sizes,
    unsized,
    lines
FROM found
