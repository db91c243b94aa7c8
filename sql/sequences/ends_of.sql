SELECT * FROM {{ ends }} WHERE id BETWEEN {{ first }} AND {{ last }}{{ " AND id IN (SELECT prefix FROM {})".fill(wanted) if wanted else "" }}
