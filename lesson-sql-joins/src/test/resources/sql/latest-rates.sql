SELECT `from`, `to`, rate, `time`, rowtime
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY `from` ORDER BY rowtime DESC) AS newest FROM published_rates)
WHERE newest = 1
