SELECT `from`, `to`, rate, `time`, rowtime
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY `from` ORDER BY rowtime DESC) AS newest FROM rates)
WHERE newest = 1
