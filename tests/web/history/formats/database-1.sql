BEGIN TRANSACTION;
CREATE TABLE decks (browser TEXT PRIMARY KEY, glyphs BLOB NOT NULL);
CREATE TABLE entries (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            event TEXT NOT NULL,
            deal INTEGER NOT NULL,
            at REAL NOT NULL,
            request_id TEXT,
            phone TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,1,'{"seat":1,"type":"DealerChosen"}',1,1.79819687570262598998e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,2,'{"type":"DealPassed"}',1,1.79819687570906376833e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,3,'{"card":"5S","type":"StarterCut"}',2,1.79819687571418356897e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,4,'{"seat":1,"card":"KH","points":0,"why":"","type":"CardLaid"}',2,1.79819687571885418889e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,5,'{"seat":0,"card":"QH","points":0,"why":"","type":"CardLaid"}',2,1.79819687572370028494e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,6,'{"seat":1,"card":"10H","points":0,"why":"","type":"CardLaid"}',2,1.79819687572858619693e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,7,'{"seat":0,"side":1,"points":0,"type":"GoSaid"}',2,1.79819687573322153093e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,8,'{"seat":1,"side":1,"points":1,"type":"GoSaid"}',2,1.79819687573762822157e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,9,'{"type":"ShowBegun"}',2,1.79819687574161839486e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,10,'{"side":1,"points":14,"kind":"hand","cards":["4C","5D","6H","JS"],"starter":"5S","shown":false,"type":"Pegged"}',2,1.79819687574598932261e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,11,'{"claim":10,"caller":0,"call":"muggins","called":0,"missed":null,"type":"Called"}',2,1.79819687575057244295e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,12,'{"claim":10,"caller":0,"call":"muggins","called":0,"evidence":{"kind":"hand","cards":["4C","5D","6H","JS"],"starter":"5S","go":false},"claimed":14,"actual":17,"counter_points":14,"caller_points":3,"pennies":3,"type":"Settled"}',2,1.79819687575864315025e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,13,'{"side":0,"points":2,"kind":"hand","cards":["2C","9D","KD","7H"],"starter":"5S","shown":false,"type":"Pegged"}',2,1.79819687576385068891e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,14,'{"claim":13,"type":"Accepted"}',2,1.79819687576853632924e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,15,'{"entry":13,"side":0,"points":4,"kind":null,"type":"Corrected"}',2,1.79819687577314424515e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,16,'{"side":1,"points":6,"kind":"unknown","cards":[],"starter":null,"shown":false,"type":"Pegged"}',2,1.79819687577787709238e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,17,'{"entry":16,"type":"Removed"}',2,1.79819687578508543971e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,18,'{"entry":17,"type":"Undone"}',2,1.7981968757909352779e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,19,'{"claim":19,"caller":1,"call":"muggins","called":0,"missed":{"side":0,"kind":"play","before":10},"type":"Called"}',2,1.79819687579559803008e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,20,'{"claim":19,"caller":1,"call":"muggins","called":0,"evidence":{"kind":"play","cards":["7C","8C"],"starter":null,"go":false},"claimed":0,"actual":2,"counter_points":0,"caller_points":2,"pennies":2,"type":"Settled"}',2,1.79819687579984736447e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,21,'{"side":0,"points":29,"kind":"unknown","cards":[],"starter":null,"shown":false,"type":"Pegged"}',2,1.79819687580946636204e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,22,'{"side":0,"points":29,"kind":"unknown","cards":[],"starter":null,"shown":false,"type":"Pegged"}',2,1.7981968758173770904e+09,NULL,'GCFxaf');
INSERT INTO "entries" VALUES(1,23,'{"type":"Rematched"}',2,1.79819687582701301571e+09,NULL,'');
CREATE TABLE games (
            key INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            watch_id TEXT NOT NULL UNIQUE,
            match_id TEXT NOT NULL,
            started REAL NOT NULL,
            settings TEXT NOT NULL
        );
INSERT INTO "games" VALUES(1,'VQRkvyzVelzZ973wt3la-w','eZDIH3i8gOUwsbha14m_LR','kaB7J1mFsp7MbEoowAhq9x',1.79819687569670534133e+09,'{"names":["Zo\u00eb","=Bob"],"teams":false,"dealer":0,"target":61,"muggins":"home","pennies":true,"match_to":0,"acc_points":false}');
INSERT INTO "games" VALUES(2,'Dp5bPt2oLlDnHQKMlHN0qe','4nxvMSxtjWQC-_7_URuvdC','kaB7J1mFsp7MbEoowAhq9x',1.79819687582636380195e+09,'{"names":["Zo\u00eb","=Bob"],"teams":false,"dealer":1,"target":61,"muggins":"home","pennies":true,"match_to":0,"acc_points":false}');
CREATE TABLE members (
            browser TEXT NOT NULL,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            opened REAL NOT NULL,
            PRIMARY KEY (browser, game)
        ) WITHOUT ROWID;
INSERT INTO "members" VALUES('OXWuLM21ryqGjvThqsjr41',1,1.79819687569849562648e+09);
INSERT INTO "members" VALUES('OXWuLM21ryqGjvThqsjr41',2,1.79819687582706260681e+09);
CREATE TABLE starts (
            request TEXT PRIMARY KEY,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
        ) WITHOUT ROWID;
CREATE INDEX games_by_match ON games (match_id, started);
CREATE INDEX members_by_recency ON members (browser, opened);
CREATE INDEX members_by_game ON members (game);
CREATE INDEX starts_by_game ON starts (game);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version = 1;
