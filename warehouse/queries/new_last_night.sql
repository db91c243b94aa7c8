-- What was new last night? After a retry, the night's last run counts.
SELECT as_of, region, rule, count, adjusted_lift
FROM mart.nightly_history
WHERE is_new AND run_id = (SELECT run_id FROM mart.nightly_runs ORDER BY as_of DESC NULLS LAST, finished_at DESC LIMIT 1)
ORDER BY region, rank;
