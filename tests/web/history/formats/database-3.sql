BEGIN TRANSACTION;
CREATE TABLE decks (browser TEXT PRIMARY KEY, glyphs BLOB NOT NULL);
CREATE TABLE entries (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            event TEXT NOT NULL,
            at REAL NOT NULL,
            request_id TEXT,
            phone TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,1,'{"seat":1,"type":"DealerChosen"}',1.79852663979204940793e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,2,'{"dealer":0,"presumed":false,"before":null,"type":"DealBegun"}',1.79852663979754471773e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,3,'{"card":"5S","type":"StarterCut"}',1.79852663980529761311e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,4,'{"seat":1,"card":"KH","points":0,"why":"","type":"CardLaid"}',1.79852663981376504893e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,5,'{"seat":0,"card":"QH","points":0,"why":"","type":"CardLaid"}',1.79852663982311248777e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,6,'{"seat":1,"card":"10H","points":0,"why":"","type":"CardLaid"}',1.7985266398374838829e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,7,'{"seat":0,"side":1,"points":0,"type":"GoSaid"}',1.79852663985103106494e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,8,'{"seat":1,"side":1,"points":1,"type":"GoSaid"}',1.79852663985600662232e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,9,'{"type":"ShowBegun"}',1.79852663986142539973e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,10,'{"side":1,"points":14,"kind":"hand","cards":["4C","5D","6H","JS"],"starter":"5S","shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852663986593031887e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,11,'{"claim":10,"caller":0,"call":"muggins","called":0,"parts":[],"type":"Called"}',1.79852663987275958063e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,12,'{"claim":10,"caller":0,"call":"muggins","called":0,"evidence":{"kind":"hand","cards":["4C","5D","6H","JS"],"starter":"5S","go":false},"claimed":14,"actual":17,"counter_points":14,"caller_points":3,"pennies":3,"parts":[],"type":"Settled"}',1.79852663987695455551e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,13,'{"side":0,"points":2,"kind":"hand","cards":["2C","9D","KD","7H"],"starter":"5S","shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852663988093209269e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,14,'{"claim":13,"type":"Accepted"}',1.79852663988527870179e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,15,'{"entry":13,"side":0,"points":4,"kind":null,"late":false,"type":"Corrected"}',1.7985266398882167339e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,16,'{"side":1,"points":6,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852663989116644859e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,17,'{"entry":16,"along_with":[],"type":"Removed"}',1.79852663989439511297e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,18,'{"entry":17,"along_with":[],"type":"Undone"}',1.79852663989757823948e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,19,'{"side":0,"points":0,"kind":"play","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852663990053129199e+09,'inlsG5KWCYb1Wvq4HZamMw','yb3soz');
INSERT INTO "entries" VALUES(1,20,'{"claim":19,"caller":1,"call":"muggins","called":0,"parts":[],"type":"Called"}',1.79852663990053129199e+09,'inlsG5KWCYb1Wvq4HZamMw','yb3soz');
INSERT INTO "entries" VALUES(1,21,'{"claim":19,"caller":1,"call":"muggins","called":0,"evidence":{"kind":"play","cards":["7","8"],"starter":null,"go":false},"claimed":0,"actual":2,"counter_points":0,"caller_points":2,"pennies":2,"parts":[],"type":"Settled"}',1.79852663990372443197e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,22,'{"dealer":1,"presumed":false,"before":null,"type":"DealBegun"}',1.79852663990710711478e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,23,'{"card":"JS","type":"StarterCut"}',1.79852663991071486473e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,24,'{"type":"HeelsKeyed"}',1.798526639914495945e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,25,'{"side":0,"points":2,"kind":"hand","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852663991823816299e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,26,'{"side":0,"points":2,"kind":"hand","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852663992436623578e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,27,'{"entry":26,"type":"Joined"}',1.79852663993266677854e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,28,'{"side":1,"points":29,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852663993875026707e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,29,'{"seat":0,"name":"Zo\u00eb B","type":"Renamed"}',1.79852663994508862495e+09,'x4BvgdBD5zrsJvadTGXVCw','yb3soz');
INSERT INTO "entries" VALUES(1,30,'{"muggins":"tournament","type":"MugginsChosen"}',1.79852663994508862495e+09,'x4BvgdBD5zrsJvadTGXVCw','yb3soz');
INSERT INTO "entries" VALUES(1,31,'{"side":0,"points":29,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852663995386767388e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,32,'{"side":0,"points":29,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852663995987534523e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,33,'{"side":1,"points":29,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":32,"type":"Pegged"}',1.79852657996534538264e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,34,'{"entry":33,"was_first":false,"type":"RaceDecided"}',1.79852663996936702728e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(1,35,'{"type":"Rematched"}',1.7985266399832046032e+09,NULL,'');
INSERT INTO "entries" VALUES(3,1,'{"side":1,"points":8,"kind":"hand","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1798526640.00869,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,2,'{"side":0,"points":6,"kind":"hand","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664001389241218e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,3,'{"side":1,"points":2,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664002063345914e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,4,'{"side":0,"points":3,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664002441549294e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,5,'{"side":0,"points":12,"kind":"hand","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664002722311019e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,6,'{"dealer":1,"presumed":false,"before":3,"type":"DealBegun"}',1.79852664002967286109e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,7,'{"side":1,"points":4,"kind":"crib","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664003288483622e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,8,'{"side":1,"points":1,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664003557038301e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,9,'{"side":1,"points":7,"kind":"hand","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664003831505773e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,10,'{"entry":9,"along_with":[],"type":"Undone"}',1.79852664004414582255e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,11,'{"type":"ShowBegun"}',1.79852664004678797727e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,12,'{"side":1,"points":0,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664004973411557e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,13,'{"side":1,"points":5,"kind":"unknown","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664005305027958e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,14,'{"dealer":1,"presumed":true,"before":null,"type":"DealBegun"}',1.79852664005851602558e+09,'qqMltlSNtbE4YnVF8AJHNA','yb3soz');
INSERT INTO "entries" VALUES(3,15,'{"card":"JH","type":"StarterCut"}',1.79852664005851602558e+09,'qqMltlSNtbE4YnVF8AJHNA','yb3soz');
INSERT INTO "entries" VALUES(3,16,'{"seat":1,"type":"DealerChosen"}',1.79852664006846547127e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,17,'{"side":1,"points":2,"kind":"heels","cards":[],"starter":"JH","shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664007344174379e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,18,'{"side":0,"points":6,"kind":"hand","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664008188939089e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,19,'{"side":0,"points":2,"kind":"hand","cards":[],"starter":null,"shown":false,"seat":null,"late":false,"before":null,"type":"Pegged"}',1.79852664009015083311e+09,NULL,'yb3soz');
INSERT INTO "entries" VALUES(3,20,'{"entry":19,"type":"Joined"}',1.79852664009684967997e+09,NULL,'yb3soz');
CREATE TABLE games (
            key INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            watch_id TEXT NOT NULL UNIQUE,
            match_id TEXT NOT NULL,
            started REAL NOT NULL,
            settings TEXT NOT NULL
        );
INSERT INTO "games" VALUES(1,'w4K3oUrqX_NdfYfJIflOJw','ny0uZbshf-XCNKHlO4XqMe','OQIpMQIE1peCI9cvPDY6yS',1.79852663978431034086e+09,'{"names":["Zo\u00eb","=Bob"],"teams":false,"dealer":0,"target":61,"muggins":"home","pennies":true,"match_to":0,"acc_points":false}');
INSERT INTO "games" VALUES(2,'VpWVi7SiSi3vNnS9-q0XNQ','tL4IWggRp9qZHF_5PRPYRv','OQIpMQIE1peCI9cvPDY6yS',1.79852663998217153547e+09,'{"names":["Zo\u00eb B","=Bob"],"teams":false,"dealer":1,"target":61,"muggins":"tournament","pennies":true,"match_to":0,"acc_points":false}');
INSERT INTO "games" VALUES(3,'-pRI4K05gtZ4neqMPu2X-w','prIbI-jTQRjhIlLeZpD22q','CvZmZbYKdANnM04oTsEkyi',1.79852663999269843106e+09,'{"names":["Ann","Bob"],"teams":false,"dealer":0,"target":121,"muggins":"off","pennies":false,"match_to":0,"acc_points":false}');
CREATE TABLE members (
            browser TEXT NOT NULL,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            opened REAL NOT NULL,
            PRIMARY KEY (browser, game)
        ) WITHOUT ROWID;
INSERT INTO "members" VALUES('L91BsY63g4XpQe3KTl180a',1,1.79852663978431034086e+09);
INSERT INTO "members" VALUES('L91BsY63g4XpQe3KTl180a',2,1.79852663998674893374e+09);
INSERT INTO "members" VALUES('L91BsY63g4XpQe3KTl180a',3,1.79852663999269843106e+09);
CREATE TABLE notebooks (
            browser TEXT NOT NULL,
            rivals TEXT NOT NULL,
            written REAL NOT NULL,
            notebook TEXT NOT NULL,
            PRIMARY KEY (browser, rivals)
        );
CREATE TABLE results (id TEXT PRIMARY KEY, match_id TEXT NOT NULL, result TEXT NOT NULL);
CREATE TABLE starts (
            request TEXT PRIMARY KEY,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
        ) WITHOUT ROWID;
CREATE TABLE summaries (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            rivals TEXT NOT NULL,
            winner TEXT,
            packed BLOB NOT NULL
        );
INSERT INTO "summaries" VALUES(1,'=bob
zoëb','zoëb',X'789C4D506B4BC33014FD2B723F0769FADA56F0CB36C14E740E119C358C2C4DBB6097D42C7548D97FF7A6732881CB7D9C7BEEC9E9419590C131BE8FCC8BFD7CDD3C96D5BA5AE455B35C1C81C09E3BB143C07295B70FABFC96B672964FC4D7D37C9D7E3F23E0E0B8751239E868324EC2348D26D7A3711CD120C2A1744EE9FA00590F9AEF252605BC99F72E08E4F66A8AEB3753B30546C049BEC769C59B8324504ADE480B5980036E6BE9204B298AE9EA5A698481339DF584DA21472BB5569EDBD94EFE4ADE3833AC732136AD51DA5DC84FA84A183B4841CE2464FEDCD6CF8B7EC80C1EC663C2CA520D45F0EF043D215E984EFB7FE14A11923109F0153EC08EEB12484862A2BBA6618C1494D0D11980D91F009B3D7C28EDCD3FF740705B0E06C533AC923986F40EC3E2D91B74F619D540E26DAFCDE53F8CB1D30F25358A06');
INSERT INTO "summaries" VALUES(2,'=bob
zoëb',NULL,X'789C558E414BC3401085FF8ACC79954D4B9326E0A5EA2107AB2150B53594CD768C0BC96EDCCC16A4F4BF3B5BF4207379C37BF3CD3B813940019BF16563B2DAD4667E5CDB3ABFFE92AFEB0A040C8AF427079EAA727CACCA8764C4BB32D7C7E7FBB7F4BBE6C044CA133223C9F2E56296A6F3FC265FCE922C59B08944C676131427B06A40163BD8BAF72025B6572B3EBF5DB9161A01846A60F743F5130A38A0EAD133930DE53B242852D643E83A633906E4828F404BCC18D15A13D9E403FE56DE9383420A505AEF47672CFDC1CFDC4A3B7FA922856CE2B336BA3B96DA051B0BF316CDCBD8D0F78DF8BF36E71FE3B461A5');
INSERT INTO "summaries" VALUES(3,'ann
bob',NULL,X'789C454ED14AC34010FC977DDE4AEE9AC65CDFAAF820A522E283268472492EE961B217938B22A5FFEE5EA4C8C232BB33B33B67B0356C6135BC3CC6FB68D3FA2C26F379789EE5DBEA1B107AEDAB130BEEBFB23E2BDFF7F5EE890E51EC5EA7878F1FCB82C9EBD11BBE216E55BA9149B256374AC944A53193C67B4BED04DB3390EE0D831C7644ECBB73251408DEE89EB78DEE2683501BDD9911B611137A6C8DE7B352708AB96D2DB10E5CD3B0793044D6FCFB969447EF16A7AEAAE3E02CF92B7FE120951B97EF52A19445F854063E6758B999424A9EF235CA0423AE3C343869AA01250A8934775D51602E3045817100E22A08BB3FBEB8FC027BD5669D');
CREATE INDEX games_by_match ON games (match_id, started);
CREATE INDEX members_by_recency ON members (browser, opened);
CREATE INDEX members_by_game ON members (game);
CREATE INDEX starts_by_game ON starts (game);
CREATE TRIGGER drop_summary_0 AFTER INSERT ON entries
                BEGIN DELETE FROM summaries WHERE game = new.game; END;
CREATE TRIGGER drop_summary_1 AFTER UPDATE ON entries
                BEGIN DELETE FROM summaries WHERE game = old.game; END;
CREATE TRIGGER drop_summary_2 AFTER DELETE ON entries
                BEGIN DELETE FROM summaries WHERE game = old.game; END;
CREATE TRIGGER drop_summary_3 AFTER UPDATE ON games
                BEGIN DELETE FROM summaries WHERE game = old.key; END;
CREATE INDEX results_by_match ON results (match_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',3);
COMMIT;
PRAGMA user_version = 3;
