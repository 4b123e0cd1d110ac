-- A store as 0.2.0 wrote it. Every later release must open it whole.
PRAGMA application_id = 1296651088;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE verdicts (
    serial INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE,
    id TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL, details TEXT NOT NULL);
INSERT INTO "verdicts" VALUES(1,'f2f1284d9e97163c13a4da4365df19d5','v321cb298b8b7','second','2027-01-05T17:23:19.255642+00:00','gold-wrong','','{"version": 2, "anchor": {"format": "conllu", "file": "gold.conllu", "number": 3, "sent_id": "harbour-03", "words": ["The", "harbour", "froze", "in", "January", "."], "before": "a830126883", "after": "b1ec4cb467", "twins": 1, "analysis": "", "order": "8fe9e42708", "sketch": ["017c015bd6", "0307be0fe8", "08896b448e", "09620c77f5", "0ada1e3807", "0d1d029ba9", "263d959d93", "2a04eb9510", "3506a46608", "377c9d2d3a", "39806f8aef", "3e7b5dae3c"], "own": null}, "subject": {"scope": "word", "start": 1, "end": 2, "has": [["tag", "NOUN", 1, "upos"], ["tag", "NN", 1, "xpos"], ["arc", "nsubj", 1, 2]], "lacks": [], "class_": "", "about": "", "sides": []}, "remove": [["tag", "NOUN", 1, "upos"]], "add": [["tag", "PROPN", 1, "upos"]]}');
COMMIT;
