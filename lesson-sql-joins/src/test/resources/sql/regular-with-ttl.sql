SELECT /*+ STATE_TTL('o' = '1ms', 'r' = '1ms') */ o.orderNo, r.rate
FROM orders o
LEFT JOIN rates r
  ON o.currency = r.`from`
