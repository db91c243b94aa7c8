SELECT {{ min_gap }} <= {{ most }} AS is_possible
