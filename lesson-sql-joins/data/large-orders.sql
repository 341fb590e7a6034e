SELECT o.orderNo, o.rowtime AS placed, CAST(o.total / r.rate AS DECIMAL(12, 2)) AS dollars
FROM orders o
JOIN versioned_rates FOR SYSTEM_TIME AS OF o.rowtime AS r
  ON o.currency = r.`from`
WHERE o.total > 1000
