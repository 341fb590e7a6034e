INSERT INTO customers VALUES (1, 'Ada', 'Leeds');
INSERT INTO customers VALUES (2, 'Bo', 'Oslo');
INSERT INTO orders VALUES (101, 1, 'kettle');
INSERT INTO orders VALUES (102, 2, 'lamp');
UPDATE customers SET city = 'York' WHERE id = 1;  -- Ada moves
INSERT INTO orders VALUES (103, 1, 'rug');
UPDATE orders SET item = 'teapot' WHERE id = 101; -- and corrects her first order
DELETE FROM customers WHERE id = 2;               -- Bo closes his account
INSERT INTO orders VALUES (104, 2, 'desk');       -- an order in his name still slips in,
DELETE FROM orders WHERE id = 104;                -- and is cancelled
