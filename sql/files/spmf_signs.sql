{#- Which of SPMF's conventions a file of words follows. Each could be plain items in another file, so it
    counts only where the whole file agrees. -#}
{% import "files/cell_text.sql" as cell %}
WITH judged AS (
    SELECT item, array_to_string(item, ' ') AS text, {{ cell.is_spmf_note("item") }} AS is_note FROM {{ lines }}
)
SELECT
    bool_and(item[-1] IN ('-1', '-2')) FILTER (NOT is_note) OR bool_or(suffix(text, ' -1 -2')) AS has_marks,
    bool_and(regexp_full_match(text, '[\d ]+:[-\d.]+:[-\d. ]+')) FILTER (NOT is_note) AS has_utilities,
    bool_or(prefix(text, '@ITEM=')) AS has_labels,
    has_marks OR has_labels OR bool_and(regexp_full_match(text, '[-\d.: ]+')) FILTER (NOT is_note) AS has_notes,
    min(nullif(regexp_extract(text, '<\d+>|\d+\[\d+\]'), '')) FILTER (NOT is_note) AS annotated
FROM judged
