SELECT f.id, d.departed, w.visibility
FROM flights f
LEFT JOIN departures d ON d.origin = f.origin AND d.id = f.id
LEFT JOIN weather w ON w.origin = f.origin AND w.report_hour = f.scheduled_hour
