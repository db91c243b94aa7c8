-- A row for each night, to chart. After a retry, the night's last run counts.
SELECT as_of, finished_at, baskets, findings, new, gone, warnings
FROM mart.nightly_runs AS runs
WHERE as_of IS NULL OR finished_at = (SELECT max(finished_at) FROM mart.nightly_runs WHERE as_of = runs.as_of)
ORDER BY as_of, finished_at;
