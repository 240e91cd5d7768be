CREATE TABLE product (id INT, name VARCHAR(20));
