CREATE TABLE patient_orders (
  WATERMARK FOR rowtime AS rowtime - INTERVAL '5' SECOND
) LIKE orders (EXCLUDING WATERMARKS);

SELECT o.orderNo, r.rate -- the order's partner; if any
FROM patient_orders o
JOIN rates r
  ON o.currency = r.`from`
 AND r.rowtime BETWEEN o.rowtime - INTERVAL '0.499' SECOND AND o.rowtime + INTERVAL '0.499' SECOND;
