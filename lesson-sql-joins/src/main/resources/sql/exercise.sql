-- Your turn: this finds the orders that do have a rate. Leave the eight columns as they are.
SELECT o.orderNo, o.currency, o.total, o.`time` AS orderTime,
       r.`from`, r.`to`, r.rate, r.`time` AS rateTime
FROM orders o
JOIN rates r
  ON o.currency = r.`from`
 AND r.rowtime BETWEEN o.rowtime - INTERVAL '1' SECOND AND o.rowtime
