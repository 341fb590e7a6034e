SELECT o.orderNo, o.currency, o.total, o.`time` AS orderTime,
       r.`from`, r.`to`, r.rate, r.`time` AS rateTime
FROM (SELECT * FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(rowtime), INTERVAL '1' SECOND))) o
LEFT JOIN (SELECT * FROM TABLE(TUMBLE(TABLE rates, DESCRIPTOR(rowtime), INTERVAL '1' SECOND))) r
  ON o.currency = r.`from`
 AND o.window_start = r.window_start
 AND o.window_end = r.window_end
