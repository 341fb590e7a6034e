SELECT f.carrier, f.number, d.departed, w.visibility
FROM (SELECT *, FLOOR(scheduled TO HOUR) AS scheduled_hour FROM flights) f
LEFT JOIN departures d ON d.origin = f.origin AND d.id = f.id
LEFT JOIN weather w ON w.origin = f.origin AND w.`time` = f.scheduled_hour
