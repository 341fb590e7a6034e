SELECT o.orderNo, o.currency, o.total, o.`time` AS orderTime,
       r.`from`, r.`to`, r.rate, r.`time` AS rateTime
FROM orders o
LEFT JOIN versioned_rates FOR SYSTEM_TIME AS OF o.rowtime AS r
  ON o.currency = r.`from`
