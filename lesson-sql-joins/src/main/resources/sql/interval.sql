SELECT o.orderNo, o.currency, o.total, o.`time` AS orderTime,
       r.`from`, r.`to`, r.rate, r.`time` AS rateTime
FROM orders o
LEFT JOIN rates r
  ON o.currency = r.`from`
 AND r.rowtime BETWEEN o.rowtime - INTERVAL '0.499' SECOND AND o.rowtime + INTERVAL '0.499' SECOND
