PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE clock (uptime INTEGER NOT NULL);
INSERT INTO "clock" VALUES(1024);
CREATE TABLE rooms (number INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, maker TEXT NOT NULL,
        made INTEGER NOT NULL, expires INTEGER NOT NULL, room TEXT NOT NULL);
INSERT INTO "rooms" VALUES(1,'nxgkohctjoyjhjbkahuitsgs','12ca17b49af2289436f303e0166030a2',1798896037681,1801488037701,'{"serial":4,"round":0,"contest":{"game":"four-in-a-row","moves":"dec","first":"red"},"host":"e15427315979d521abae2990db99db99","guest":"d75563e9e014a139fdefdf5a61f64901","guest_has_acted":true,"clock":{"control":{"seconds":600,"increment":5},"left":[604993,600000],"since":1023},"offer":null}');
CREATE INDEX makers ON rooms (maker, made);
COMMIT;
