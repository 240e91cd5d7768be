INSERT INTO product VALUES (1, 'Tea');
