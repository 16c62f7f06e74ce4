-- Muster's database as commit 3058f29 left it, dumped while the server ran, with neutral paths. Never edit it.
CREATE TABLE "__drizzle_migrations" ( id SERIAL PRIMARY KEY, hash text NOT NULL, created_at numeric );
INSERT INTO `__drizzle_migrations` VALUES
(NULL,'e0ba0ca8b5cd36d84521b31e9f75ac7207eca17e9336ef859cc86773b2ba71dd',1798210438182),
(NULL,'8a1319a0a28c40412b3d0407292e7dc0860ab5a8bfe5a0fcd9d665ff2a63b605',1798219915565),
(NULL,'77a274ce081962ee147c885dfebafa5db154633b34dbcf28c83706bc172d82eb',1798226490646),
(NULL,'207c12301e41fe4775ac8846f8cbc15cc00a53bb86e80492a166542a4abccb6f',1798227968315);
CREATE TABLE `daily_spending` ( `name` text NOT NULL, `day` integer NOT NULL, `tokens` integer NOT NULL, `usd` real NOT NULL, PRIMARY KEY(`name`, `day`), FOREIGN KEY (`name`) REFERENCES `tokens`(`name`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `daily_spending` VALUES
('nightly',20818,440,0.00048);
CREATE TABLE `idempotency_keys` ( `caller` text NOT NULL, `key` text NOT NULL, `request_hash` text NOT NULL, `made_id` text NOT NULL, PRIMARY KEY(`caller`, `key`) );
INSERT INTO `idempotency_keys` VALUES
('agent:nightly','first','13aeba3adcc59725bfe818b6eaa9d307087625f599d36659b21d43964b4ae6c5','jc32bsmhgfk');
CREATE TABLE `tokens` ( `name` text PRIMARY KEY NOT NULL, `role` text NOT NULL, `hash` text NOT NULL, `boards` text NOT NULL, `profiles` text NOT NULL, `budget_tokens` integer, `budget_usd` real, `link_expires_at` integer, `created_at` integer NOT NULL, `revoked_at` integer );
INSERT INTO `tokens` VALUES
('nightly','agent','84a33f772c75f2e6bbc7f7a8161cd6965ba8caf51bcbec7008371c2819663320','null','["agent"]',NULL,5.0,NULL,1798680399533,NULL),
('former','reviewer','48d63966c64b42da65e78598786cb5ad771dd2f282c9bdd4f04c210d4338b90e','["team"]','null',NULL,NULL,NULL,1798680399546,1798680399561);
CREATE TABLE `deliveries` ( `id` text PRIMARY KEY NOT NULL, `webhook` text NOT NULL, `notice` text NOT NULL, `state` text NOT NULL, `tries` integer NOT NULL, `error` text, `created_at` integer NOT NULL, `tried_at` integer, `next_at` integer );
INSERT INTO `deliveries` VALUES
('q372mng79z2','team','{"about":"swarm","title":"Delegating","board":"default","path":"/swarm?id=jc32bsmhgfk","swarmId":"jc32bsmhgfk","cardId":null,"occasion":"done","text":"The swarm \"Delegating\" is done: 2 done."}','delivered',1,NULL,1798680400181,1798680400259,NULL),
('brvj64569p9','team','{"about":"swarm","title":"Grüße 日本語","board":"default","path":"/swarm?id=t8zmsk9dc5v","swarmId":"t8zmsk9dc5v","cardId":null,"occasion":"done","text":"The swarm \"Grüße 日本語\" is done: 3 done."}','delivered',1,NULL,1798680400936,1798680400944,NULL),
('q7x46f6qqzt','team','{"about":"swarm","title":"Permitted","board":"default","path":"/swarm?id=ct8bfqzmd5n&card=b5vjbjxz79v","swarmId":"ct8bfqzmd5n","cardId":"b5vjbjxz79v","occasion":"needs_you","text":"The swarm \"Permitted\" needs you. Card \"Publish.\": Run: npm publish"}','delivered',1,NULL,1798680401226,1798680401253,NULL),
('pfk4twmcdjm','team','{"about":"swarm","title":"Permitted","board":"default","path":"/swarm?id=ct8bfqzmd5n","swarmId":"ct8bfqzmd5n","cardId":null,"occasion":"done","text":"The swarm \"Permitted\" is done: 1 done."}','delivered',1,NULL,1798680401538,1798680401634,NULL),
('hd84fxhkvp2','team','{"about":"card","title":"Plan: Add export.","board":"default","path":"/cards?board=default&card=zzd9sjq8fjd","swarmId":null,"cardId":"zzd9sjq8fjd","occasion":"done","text":"The card \"Plan: Add export.\" is done."}','delivered',1,NULL,1798680401704,1798680401738,NULL),
('dx78dz5wqtk','team','{"about":"swarm","title":"Shelved","board":"team","path":"/swarm?id=srknff4qhd8","swarmId":"srknff4qhd8","cardId":null,"occasion":"done","text":"The swarm \"Shelved\" is done: 1 done."}','delivered',1,NULL,1798680401854,1798680401860,NULL),
('qwwnbzrcmtw','team','{"about":"swarm","title":"Talking","board":"default","path":"/swarm?id=zzfjb25c6n6","swarmId":"zzfjb25c6n6","cardId":null,"occasion":"done","text":"The swarm \"Talking\" is done: 3 done."}','delivered',1,NULL,1798680401966,1798680401974,NULL),
('m7zgsshdgqk','team','{"about":"card","title":"Loose","board":"default","path":"/cards?board=default&card=wfmt49d9mxz","swarmId":null,"cardId":"wfmt49d9mxz","occasion":"done","text":"The card \"Loose\" is done."}','delivered',1,NULL,1798680401980,1798680401989,NULL),
('rrqggqkrp4d','team','{"about":"swarm","title":"Cancelled","board":"default","path":"/swarm?id=wwp7s98kk2f","swarmId":"wwp7s98kk2f","cardId":null,"occasion":"cancelled","text":"The swarm \"Cancelled\" was cancelled: 1 cancelled."}','delivered',1,NULL,1798680401996,1798680402007,NULL),
('nc7pt4zr4nq','team','{"about":"swarm","title":"Failed","board":"default","path":"/swarm?id=qjrxr92nk47","swarmId":"qjrxr92nk47","cardId":null,"occasion":"failed","text":"The swarm \"Failed\" failed: 1 failed. Card \"Try\": It broke."}','delivered',1,NULL,1798680402023,1798680402031,NULL),
('gfsg2hdssh5','team','{"about":"swarm","title":"Gated","board":"default","path":"/swarm?id=mtnfjj62qmn","swarmId":"mtnfjj62qmn","cardId":null,"occasion":"needs_you","text":"The swarm \"Gated\" needs you. Phase \"Second\": Its 1 card can start once you approve."}','delivered',1,NULL,1798680402040,1798680402045,NULL),
('tx3t75b97qn','team','{"about":"swarm","title":"Audit","board":"default","path":"/swarm?id=bss8b9k6p7n","swarmId":"bss8b9k6p7n","cardId":null,"occasion":"done","text":"The swarm \"Audit\" is done: 1 done."}','delivered',1,NULL,1798680420045,1798680420060,NULL),
('bn573c65q4m','team','{"about":"swarm","title":"Unfinished","board":"default","path":"/swarm?id=d4662vfg423&card=r43qg6rrtnz","swarmId":"d4662vfg423","cardId":"r43qg6rrtnz","occasion":"needs_you","text":"The swarm \"Unfinished\" needs you. Card \"echo Look at this.\": It awaits your review. Look at this."}','pending',1,'The receiver answered 503.',1798680420145,1798680420171,1798680422171);
CREATE TABLE `firings` ( `id` integer PRIMARY KEY NOT NULL, `schedule` text NOT NULL, `due_at` integer NOT NULL, `at` integer NOT NULL, `outcome` text NOT NULL, `swarm_id` text, `reason` text, FOREIGN KEY (`schedule`) REFERENCES `schedules`(`name`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE set null );
INSERT INTO `firings` VALUES
(1,'every-minute',1798680420000,1798680420001,'started','bss8b9k6p7n',NULL);
CREATE TABLE `need_watches` ( `swarm_id` text PRIMARY KEY NOT NULL, `told` text NOT NULL, `quiet_until` integer NOT NULL, `look_at` integer, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `need_watches` VALUES
('mtnfjj62qmn','["gate pdtpnnmzzbv"]',1798680702037,NULL),
('d4662vfg423','["card r43qg6rrtnz"]',1798680720144,1798680720144);
CREATE TABLE `outbox_cursor` ( `event_id` integer NOT NULL );
INSERT INTO `outbox_cursor` VALUES
(193);
CREATE TABLE `saved_plans` ( `name` text PRIMARY KEY NOT NULL, `board` text NOT NULL, `title` text NOT NULL, `goal` text, `inputs` text NOT NULL, `saved_at` integer NOT NULL, `plan` text NOT NULL, FOREIGN KEY (`board`) REFERENCES `boards`(`name`) ON UPDATE cascade ON DELETE no action );
INSERT INTO `saved_plans` VALUES
('audit','default','Audit',NULL,'[{"name":"branch","description":null,"default":null,"required":true,"variable":"MUSTER_INPUT_BRANCH"}]',1798680401866,'{"title":"Audit","cards":[{"key":"a","run":"echo $MUSTER_INPUT_BRANCH"}],"board":"default"}');
CREATE TABLE `schedules` ( `name` text PRIMARY KEY NOT NULL, `plan` text NOT NULL, `cron` text NOT NULL, `time_zone` text NOT NULL, `inputs` text NOT NULL, `overlap` text NOT NULL, `missed` text NOT NULL, `paused` integer NOT NULL, `next_at` integer, `reckoned_at` integer NOT NULL, FOREIGN KEY (`plan`) REFERENCES `saved_plans`(`name`) ON UPDATE no action ON DELETE no action );
INSERT INTO `schedules` VALUES
('every-minute','audit','* * * * *','UTC','{"branch":"main"}','skip','run',1,NULL,1798680420074);
CREATE TABLE `events` ( `id` integer PRIMARY KEY AUTOINCREMENT NOT NULL, `at` integer NOT NULL, `type` text NOT NULL, `actor` text NOT NULL, `swarm_id` text, `card_id` text, `data` text NOT NULL );
INSERT INTO `events` VALUES
(1,1798680399513,'board.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"team"}'),
(2,1798680399533,'token.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"nightly","role":"agent"}'),
(3,1798680399546,'token.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"former","role":"reviewer"}'),
(4,1798680399561,'token.revoked','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"former"}'),
(5,1798680399575,'swarm.created','{"role":"agent","name":"nightly"}','jc32bsmhgfk',NULL,'{"title":"Delegating","board":"default","cards":1}'),
(6,1798680399575,'swarm.started','{"role":"agent","name":"nightly"}','jc32bsmhgfk',NULL,'{}'),
(7,1798680399601,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk',NULL,'{"phaseId":"bcq28nqk8k3","name":"Cards"}'),
(8,1798680399602,'card.started','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk','mbprqzvfstt','{"key":"lead","status":"running","attempt":1,"step":"work"}'),
(9,1798680400017,'run.metered','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk','mbprqzvfstt','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(10,1798680400023,'card.delegated','{"role":"run","name":"jdd3mswrxxc"}','jc32bsmhgfk','mbprqzvfstt','{"key":"lead","batchId":"zsp9f4nsnpk","tasks":1}'),
(11,1798680400023,'card.created','{"role":"run","name":"jdd3mswrxxc"}','jc32bsmhgfk','zrw2t8gph5w','{"key":"kid","status":"queued","parentId":"mbprqzvfstt","phase":"Cards"}'),
(12,1798680400030,'card.started','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk','zrw2t8gph5w','{"key":"kid","status":"running","attempt":1,"step":"work"}'),
(13,1798680400075,'run.metered','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk','zrw2t8gph5w','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(14,1798680400085,'run.metered','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk','mbprqzvfstt','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(15,1798680400090,'card.done','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk','zrw2t8gph5w','{"key":"kid","status":"done"}'),
(16,1798680400113,'run.metered','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk','mbprqzvfstt','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(17,1798680400128,'card.done','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk','mbprqzvfstt','{"key":"lead","status":"done"}'),
(18,1798680400129,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','jc32bsmhgfk',NULL,'{"status":"done"}'),
(19,1798680400197,'swarm.created','{"role":"owner","name":"owner"}','t8zmsk9dc5v',NULL,'{"title":"Grüße 日本語","board":"default","cards":3}'),
(20,1798680400197,'swarm.started','{"role":"owner","name":"owner"}','t8zmsk9dc5v',NULL,'{}'),
(21,1798680400226,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v',NULL,'{"phaseId":"rpsxgpnf588","name":"Write"}'),
(22,1798680400226,'card.started','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","status":"running","attempt":1,"step":"work"}'),
(23,1798680400259,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"q372mng79z2","webhook":"team","state":"delivered","tries":1,"error":null}'),
(24,1798680400491,'run.staged','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"stage":"working"}'),
(25,1798680400542,'run.staged','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"stage":"checking"}'),
(26,1798680400542,'card.submitted','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","status":"running"}'),
(27,1798680400555,'card.verified','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","kind":"owns","by":"","passed":true}'),
(28,1798680400566,'card.verified','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","kind":"check","by":"test -e a.txt","passed":true}'),
(29,1798680400583,'card.checked','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","status":"queued"}'),
(30,1798680400584,'card.started','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","status":"running","attempt":1,"step":"review"}'),
(31,1798680400629,'run.staged','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"stage":"working"}'),
(32,1798680400639,'run.metered','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"model":"local/reviews","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(33,1798680400659,'card.verified','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","kind":"review","by":"reviewer","passed":true}'),
(34,1798680400659,'card.approved','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","status":"queued"}'),
(35,1798680400659,'card.started','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","status":"running","attempt":1,"step":"merge"}'),
(36,1798680400731,'card.done','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','th2sq5vrwv4','{"key":"a","status":"done"}'),
(37,1798680400733,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v',NULL,'{"phaseId":"svq25phxxs5","name":"Follow"}'),
(38,1798680400733,'card.started','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','qpb2gb54jsw','{"key":"b","status":"running","attempt":1,"step":"work"}'),
(39,1798680400820,'run.staged','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','qpb2gb54jsw','{"stage":"working"}'),
(40,1798680400859,'run.staged','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','qpb2gb54jsw','{"stage":"checking"}'),
(41,1798680400859,'card.submitted','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','qpb2gb54jsw','{"key":"b","status":"running"}'),
(42,1798680400869,'run.staged','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','qpb2gb54jsw','{"stage":"merging"}'),
(43,1798680400869,'card.checked','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','qpb2gb54jsw','{"key":"b","status":"running"}'),
(44,1798680400930,'card.done','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v','qpb2gb54jsw','{"key":"b","status":"done"}'),
(45,1798680400930,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','t8zmsk9dc5v',NULL,'{"status":"done"}'),
(46,1798680400944,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"brvj64569p9","webhook":"team","state":"delivered","tries":1,"error":null}'),
(47,1798680400970,'swarm.merged','{"role":"owner","name":"owner"}','t8zmsk9dc5v',NULL,'{"into":"main","pushed":false,"commit":"0c6185d2289b95b51d57d339f63e794b7a4f41f8"}'),
(48,1798680400977,'swarm.created','{"role":"owner","name":"owner"}','ct8bfqzmd5n',NULL,'{"title":"Permitted","board":"default","cards":1}'),
(49,1798680400977,'swarm.started','{"role":"owner","name":"owner"}','ct8bfqzmd5n',NULL,'{}'),
(50,1798680400978,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','ct8bfqzmd5n',NULL,'{"phaseId":"djgqg8vvkdv","name":"Cards"}'),
(51,1798680400978,'card.started','{"role":"dispatcher","name":"dispatcher"}','ct8bfqzmd5n','b5vjbjxz79v','{"key":"publish","status":"running","attempt":1,"step":"work"}'),
(52,1798680401201,'card.blocked','{"role":"dispatcher","name":"dispatcher"}','ct8bfqzmd5n','b5vjbjxz79v','{"key":"publish","status":"blocked","on":"permission","question":"Run: npm publish"}'),
(53,1798680401201,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','ct8bfqzmd5n',NULL,'{"status":"needs_you"}'),
(54,1798680401230,'card.permitted','{"role":"owner","name":"owner"}','ct8bfqzmd5n','b5vjbjxz79v','{"key":"publish","status":"running","allowed":true,"action":"Run: npm publish"}'),
(55,1798680401231,'swarm.revived','{"role":"dispatcher","name":"dispatcher"}','ct8bfqzmd5n',NULL,'{}'),
(56,1798680401253,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"q7x46f6qqzt","webhook":"team","state":"delivered","tries":1,"error":null}'),
(57,1798680401530,'card.done','{"role":"dispatcher","name":"dispatcher"}','ct8bfqzmd5n','b5vjbjxz79v','{"key":"publish","status":"done"}'),
(58,1798680401530,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','ct8bfqzmd5n',NULL,'{"status":"done"}'),
(59,1798680401546,'swarm.created','{"role":"owner","name":"owner"}','xtc8r2f449k',NULL,'{"title":"Plan: Add export.","board":"default","cards":1}'),
(60,1798680401546,'swarm.started','{"role":"owner","name":"owner"}','xtc8r2f449k',NULL,'{}'),
(61,1798680401630,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','xtc8r2f449k',NULL,'{"phaseId":"snjb92xpxfh","name":"Cards"}'),
(62,1798680401631,'card.started','{"role":"dispatcher","name":"dispatcher"}','xtc8r2f449k','zzd9sjq8fjd','{"key":"zzd9sjq8fjd","status":"running","attempt":1,"step":"work"}'),
(63,1798680401634,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"pfk4twmcdjm","webhook":"team","state":"delivered","tries":1,"error":null}'),
(64,1798680401653,'run.metered','{"role":"dispatcher","name":"dispatcher"}','xtc8r2f449k','zzd9sjq8fjd','{"model":"local/plans","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(65,1798680401670,'run.staged','{"role":"dispatcher","name":"dispatcher"}','xtc8r2f449k','zzd9sjq8fjd','{"stage":"checking"}'),
(66,1798680401670,'card.submitted','{"role":"dispatcher","name":"dispatcher"}','xtc8r2f449k','zzd9sjq8fjd','{"key":"zzd9sjq8fjd","status":"running"}'),
(67,1798680401688,'swarm.created','{"role":"run","name":"vdd5rppvp5n"}','vvhc93m9mmn',NULL,'{"title":"Planned","board":"default","cards":2}'),
(68,1798680401690,'card.verified','{"role":"dispatcher","name":"dispatcher"}','xtc8r2f449k','zzd9sjq8fjd','{"key":"zzd9sjq8fjd","kind":"output","by":"","passed":true}'),
(69,1798680401692,'card.done','{"role":"dispatcher","name":"dispatcher"}','xtc8r2f449k','zzd9sjq8fjd','{"key":"zzd9sjq8fjd","status":"done"}'),
(70,1798680401692,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','xtc8r2f449k',NULL,'{"status":"done"}'),
(71,1798680401731,'swarm.created','{"role":"owner","name":"owner"}','hkkhbmk435w',NULL,'{"title":"Move house","board":"default","cards":2}'),
(72,1798680401738,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"hd84fxhkvp2","webhook":"team","state":"delivered","tries":1,"error":null}'),
(73,1798680401750,'board.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"experiments"}'),
(74,1798680401750,'experiment.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"id":"zjnv35pv2cd","title":"Two ways","board":"experiments"}'),
(75,1798680401756,'swarm.created','{"role":"experiment","name":"zjnv35pv2cd"}','sgft486nqs2',NULL,'{"title":"touch on task-1, trial 1","board":"experiments","cards":1}'),
(76,1798680401756,'swarm.started','{"role":"experiment","name":"zjnv35pv2cd"}','sgft486nqs2',NULL,'{}'),
(77,1798680401756,'experiment.changed','{"role":"experiment","name":"zjnv35pv2cd"}',NULL,NULL,'{"id":"zjnv35pv2cd","status":"running","board":"experiments"}'),
(78,1798680401757,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','sgft486nqs2',NULL,'{"phaseId":"trsdchthqsw","name":"Cards"}'),
(79,1798680401757,'card.started','{"role":"dispatcher","name":"dispatcher"}','sgft486nqs2','mpw2krn2fn2','{"key":"work","status":"running","attempt":1,"step":"work"}'),
(80,1798680401767,'card.done','{"role":"dispatcher","name":"dispatcher"}','sgft486nqs2','mpw2krn2fn2','{"key":"work","status":"done"}'),
(81,1798680401767,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','sgft486nqs2',NULL,'{"status":"done"}'),
(82,1798680401770,'swarm.created','{"role":"experiment","name":"zjnv35pv2cd"}','k8shj6sq38f',NULL,'{"title":"Judge touch on task-1, trial 1","board":"experiments","cards":1}'),
(83,1798680401770,'swarm.started','{"role":"experiment","name":"zjnv35pv2cd"}','k8shj6sq38f',NULL,'{}'),
(84,1798680401770,'experiment.changed','{"role":"experiment","name":"zjnv35pv2cd"}',NULL,NULL,'{"id":"zjnv35pv2cd","status":"running","board":"experiments"}'),
(85,1798680401771,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','k8shj6sq38f',NULL,'{"phaseId":"hd8t3p6vjfw","name":"Phase 1"}'),
(86,1798680401772,'card.started','{"role":"dispatcher","name":"dispatcher"}','k8shj6sq38f','rthx64svqd6','{"key":"card-1","status":"running","attempt":1,"step":"work"}'),
(87,1798680401779,'card.done','{"role":"dispatcher","name":"dispatcher"}','k8shj6sq38f','rthx64svqd6','{"key":"card-1","status":"done"}'),
(88,1798680401779,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','k8shj6sq38f',NULL,'{"status":"done"}'),
(89,1798680401783,'experiment.changed','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"zjnv35pv2cd","status":"running","board":"experiments"}'),
(90,1798680401785,'swarm.created','{"role":"experiment","name":"zjnv35pv2cd"}','vm9cn4jcjgf',NULL,'{"title":"echo on task-1, trial 1","board":"experiments","cards":1}'),
(91,1798680401785,'swarm.started','{"role":"experiment","name":"zjnv35pv2cd"}','vm9cn4jcjgf',NULL,'{}'),
(92,1798680401785,'experiment.changed','{"role":"experiment","name":"zjnv35pv2cd"}',NULL,NULL,'{"id":"zjnv35pv2cd","status":"running","board":"experiments"}'),
(93,1798680401786,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','vm9cn4jcjgf',NULL,'{"phaseId":"bk897gv9rj5","name":"Cards"}'),
(94,1798680401787,'card.started','{"role":"dispatcher","name":"dispatcher"}','vm9cn4jcjgf','n6bpd9fqh57','{"key":"work","status":"running","attempt":1,"step":"work"}'),
(95,1798680401793,'card.done','{"role":"dispatcher","name":"dispatcher"}','vm9cn4jcjgf','n6bpd9fqh57','{"key":"work","status":"done"}'),
(96,1798680401794,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','vm9cn4jcjgf',NULL,'{"status":"done"}'),
(97,1798680401798,'swarm.created','{"role":"experiment","name":"zjnv35pv2cd"}','g6hhqwpq23m',NULL,'{"title":"Judge echo on task-1, trial 1","board":"experiments","cards":1}'),
(98,1798680401798,'swarm.started','{"role":"experiment","name":"zjnv35pv2cd"}','g6hhqwpq23m',NULL,'{}'),
(99,1798680401798,'experiment.changed','{"role":"experiment","name":"zjnv35pv2cd"}',NULL,NULL,'{"id":"zjnv35pv2cd","status":"running","board":"experiments"}'),
(100,1798680401799,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','g6hhqwpq23m',NULL,'{"phaseId":"dr44rj7mbqg","name":"Phase 1"}'),
(101,1798680401799,'card.started','{"role":"dispatcher","name":"dispatcher"}','g6hhqwpq23m','tvvnbkb47z2','{"key":"card-1","status":"running","attempt":1,"step":"work"}'),
(102,1798680401817,'card.failed','{"role":"dispatcher","name":"dispatcher"}','g6hhqwpq23m','tvvnbkb47z2','{"key":"card-1","status":"failed","error":"The command exited with code 1."}'),
(103,1798680401818,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','g6hhqwpq23m',NULL,'{"status":"done"}'),
(104,1798680401821,'experiment.changed','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"zjnv35pv2cd","status":"running","board":"experiments"}'),
(105,1798680401822,'experiment.changed','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"zjnv35pv2cd","status":"done","board":"experiments"}'),
(106,1798680401842,'swarm.created','{"role":"owner","name":"owner"}','srknff4qhd8',NULL,'{"title":"Shelved","board":"team","cards":1}'),
(107,1798680401842,'swarm.started','{"role":"owner","name":"owner"}','srknff4qhd8',NULL,'{}'),
(108,1798680401843,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','srknff4qhd8',NULL,'{"phaseId":"qbzwsttr7w7","name":"Cards"}'),
(109,1798680401843,'card.started','{"role":"dispatcher","name":"dispatcher"}','srknff4qhd8','bgrgstzkmv5','{"key":"a","status":"running","attempt":1,"step":"work"}'),
(110,1798680401851,'card.done','{"role":"dispatcher","name":"dispatcher"}','srknff4qhd8','bgrgstzkmv5','{"key":"a","status":"done"}'),
(111,1798680401851,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','srknff4qhd8',NULL,'{"status":"done"}'),
(112,1798680401857,'template.saved','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"say"}'),
(113,1798680401860,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"dx78dz5wqtk","webhook":"team","state":"delivered","tries":1,"error":null}'),
(114,1798680401862,'swarm.shelved','{"role":"owner","name":"owner"}','srknff4qhd8',NULL,'{}'),
(115,1798680401866,'plan.saved','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"audit","board":"default"}'),
(116,1798680401873,'schedule.saved','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"every-minute","plan":"audit","cron":"* * * * *","timeZone":"UTC","paused":false}'),
(117,1798680401889,'swarm.created','{"role":"owner","name":"owner"}','zzfjb25c6n6',NULL,'{"title":"Talking","board":"default","cards":3}'),
(118,1798680401889,'swarm.started','{"role":"owner","name":"owner"}','zzfjb25c6n6',NULL,'{}'),
(119,1798680401891,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6',NULL,'{"phaseId":"s2x9w2dxp6p","name":"Cards"}'),
(120,1798680401903,'card.attached','{"role":"owner","name":"owner"}','zzfjb25c6n6','rn9jb7t9mdb','{"key":"end","attachmentId":"kzgq2qv7k3z","name":"list.txt"}'),
(121,1798680401908,'card.commented','{"role":"owner","name":"owner"}','zzfjb25c6n6','rn9jb7t9mdb','{"key":"end"}'),
(122,1798680401912,'note.added','{"role":"owner","name":"owner"}','zzfjb25c6n6',NULL,'{"noteId":1}'),
(123,1798680401915,'card.started','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','r4jrrrxtpzx','{"key":"ask","status":"running","attempt":1,"step":"work"}'),
(124,1798680401923,'card.started','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','znqwtt5948z','{"key":"tell","status":"running","attempt":1,"step":"work"}'),
(125,1798680401930,'message.sent','{"role":"run","name":"t726nmtmnx5"}','zzfjb25c6n6','r4jrrrxtpzx','{"key":"ask","messageId":1,"to":"tell","toId":"znqwtt5948z"}'),
(126,1798680401931,'run.staged','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','znqwtt5948z','{"stage":"waiting"}'),
(127,1798680401933,'run.staged','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','r4jrrrxtpzx','{"stage":"waiting"}'),
(128,1798680401933,'run.staged','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','znqwtt5948z','{"stage":"working"}'),
(129,1798680401936,'message.delivered','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','znqwtt5948z','{"key":"tell","messageId":1}'),
(130,1798680401938,'message.sent','{"role":"run","name":"s74wjp5c5nk"}','zzfjb25c6n6','znqwtt5948z','{"key":"tell","messageId":2,"to":"ask","toId":"r4jrrrxtpzx"}'),
(131,1798680401940,'run.staged','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','r4jrrrxtpzx','{"stage":"working"}'),
(132,1798680401942,'message.delivered','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','r4jrrrxtpzx','{"key":"ask","messageId":2}'),
(133,1798680401944,'note.added','{"role":"run","name":"s74wjp5c5nk"}','zzfjb25c6n6','znqwtt5948z','{"noteId":2,"key":"tell"}'),
(134,1798680401948,'card.done','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','r4jrrrxtpzx','{"key":"ask","status":"done"}'),
(135,1798680401951,'run.staged','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','znqwtt5948z','{"stage":"checking"}'),
(136,1798680401951,'card.submitted','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','znqwtt5948z','{"key":"tell","status":"running"}'),
(137,1798680401954,'card.verified','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','znqwtt5948z','{"key":"tell","kind":"output","by":"","passed":true}'),
(138,1798680401956,'card.done','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','znqwtt5948z','{"key":"tell","status":"done"}'),
(139,1798680401956,'card.started','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','rn9jb7t9mdb','{"key":"end","status":"running","attempt":1,"step":"work"}'),
(140,1798680401962,'card.done','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6','rn9jb7t9mdb','{"key":"end","status":"done"}'),
(141,1798680401963,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','zzfjb25c6n6',NULL,'{"status":"done"}'),
(142,1798680401969,'swarm.created','{"role":"owner","name":"owner"}','b8tn3xt5m7f',NULL,'{"title":"Loose","board":"default","cards":1}'),
(143,1798680401969,'swarm.started','{"role":"owner","name":"owner"}','b8tn3xt5m7f',NULL,'{}'),
(144,1798680401970,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','b8tn3xt5m7f',NULL,'{"phaseId":"kvb4hr3znqn","name":"Cards"}'),
(145,1798680401970,'card.started','{"role":"dispatcher","name":"dispatcher"}','b8tn3xt5m7f','wfmt49d9mxz','{"key":"wfmt49d9mxz","status":"running","attempt":1,"step":"work"}'),
(146,1798680401974,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"qwwnbzrcmtw","webhook":"team","state":"delivered","tries":1,"error":null}'),
(147,1798680401977,'card.done','{"role":"dispatcher","name":"dispatcher"}','b8tn3xt5m7f','wfmt49d9mxz','{"key":"wfmt49d9mxz","status":"done"}'),
(148,1798680401978,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','b8tn3xt5m7f',NULL,'{"status":"done"}'),
(149,1798680401984,'swarm.created','{"role":"owner","name":"owner"}','wwp7s98kk2f',NULL,'{"title":"Cancelled","board":"default","cards":1}'),
(150,1798680401984,'swarm.started','{"role":"owner","name":"owner"}','wwp7s98kk2f',NULL,'{}'),
(151,1798680401985,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','wwp7s98kk2f',NULL,'{"phaseId":"bxvrnth6dzr","name":"Cards"}'),
(152,1798680401985,'card.started','{"role":"dispatcher","name":"dispatcher"}','wwp7s98kk2f','qjw9n9v73hz','{"key":"a","status":"running","attempt":1,"step":"work"}'),
(153,1798680401989,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"m7zgsshdgqk","webhook":"team","state":"delivered","tries":1,"error":null}'),
(154,1798680401993,'swarm.cancelled','{"role":"owner","name":"owner"}','wwp7s98kk2f',NULL,'{}'),
(155,1798680401993,'card.cancelled','{"role":"owner","name":"owner"}','wwp7s98kk2f','qjw9n9v73hz','{"key":"a","status":"cancelled","surplus":false}'),
(156,1798680401999,'swarm.created','{"role":"owner","name":"owner"}','qjrxr92nk47',NULL,'{"title":"Failed","board":"default","cards":1}'),
(157,1798680401999,'swarm.started','{"role":"owner","name":"owner"}','qjrxr92nk47',NULL,'{}'),
(158,1798680402000,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','qjrxr92nk47',NULL,'{"phaseId":"pht82mjbwgw","name":"Cards"}'),
(159,1798680402001,'card.started','{"role":"dispatcher","name":"dispatcher"}','qjrxr92nk47','hq8bvfb2zqv','{"key":"a","status":"running","attempt":1,"step":"work"}'),
(160,1798680402007,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"rrqggqkrp4d","webhook":"team","state":"delivered","tries":1,"error":null}'),
(161,1798680402017,'run.metered','{"role":"dispatcher","name":"dispatcher"}','qjrxr92nk47','hq8bvfb2zqv','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(162,1798680402019,'card.failed','{"role":"dispatcher","name":"dispatcher"}','qjrxr92nk47','hq8bvfb2zqv','{"key":"a","status":"failed","error":"It broke."}'),
(163,1798680402020,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','qjrxr92nk47',NULL,'{"status":"failed"}'),
(164,1798680402025,'swarm.created','{"role":"owner","name":"owner"}','mtnfjj62qmn',NULL,'{"title":"Gated","board":"default","cards":2}'),
(165,1798680402025,'swarm.started','{"role":"owner","name":"owner"}','mtnfjj62qmn',NULL,'{}'),
(166,1798680402027,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','mtnfjj62qmn',NULL,'{"phaseId":"v834vc5bpwk","name":"First"}'),
(167,1798680402027,'card.started','{"role":"dispatcher","name":"dispatcher"}','mtnfjj62qmn','df2hbmgd94c','{"key":"a","status":"running","attempt":1,"step":"work"}'),
(168,1798680402031,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"nc7pt4zr4nq","webhook":"team","state":"delivered","tries":1,"error":null}'),
(169,1798680402036,'card.done','{"role":"dispatcher","name":"dispatcher"}','mtnfjj62qmn','df2hbmgd94c','{"key":"a","status":"done"}'),
(170,1798680402036,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','mtnfjj62qmn',NULL,'{"status":"needs_you"}'),
(171,1798680402045,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"gfsg2hdssh5","webhook":"team","state":"delivered","tries":1,"error":null}'),
(172,1798680402059,'run.stopped','{"role":"dispatcher","name":"dispatcher"}','wwp7s98kk2f','qjw9n9v73hz','{"key":"a"}'),
(173,1798680420001,'swarm.created','{"role":"schedule","name":"every-minute"}','bss8b9k6p7n',NULL,'{"title":"Audit","board":"default","cards":1}'),
(174,1798680420001,'swarm.started','{"role":"schedule","name":"every-minute"}','bss8b9k6p7n',NULL,'{}'),
(175,1798680420001,'schedule.fired','{"role":"schedule","name":"every-minute"}','bss8b9k6p7n',NULL,'{"name":"every-minute","board":"default","dueAt":1798680420000,"outcome":"started","reason":null,"repeated":false}'),
(176,1798680420006,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','bss8b9k6p7n',NULL,'{"phaseId":"qdqm9d53c8w","name":"Cards"}'),
(177,1798680420006,'card.started','{"role":"dispatcher","name":"dispatcher"}','bss8b9k6p7n','hmx6fk67bb7','{"key":"a","status":"running","attempt":1,"step":"work"}'),
(178,1798680420035,'card.done','{"role":"dispatcher","name":"dispatcher"}','bss8b9k6p7n','hmx6fk67bb7','{"key":"a","status":"done"}'),
(179,1798680420043,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','bss8b9k6p7n',NULL,'{"status":"done"}'),
(180,1798680420060,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"tx3t75b97qn","webhook":"team","state":"delivered","tries":1,"error":null}'),
(181,1798680420074,'schedule.saved','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"every-minute","plan":"audit","cron":"* * * * *","timeZone":"UTC","paused":true}'),
(182,1798680420083,'swarm.created','{"role":"owner","name":"owner"}','d4662vfg423',NULL,'{"title":"Unfinished","board":"default","cards":5}'),
(183,1798680420083,'swarm.started','{"role":"owner","name":"owner"}','d4662vfg423',NULL,'{}'),
(184,1798680420085,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','d4662vfg423',NULL,'{"phaseId":"nq3kfns7rtk","name":"Cards"}'),
(185,1798680420085,'card.started','{"role":"dispatcher","name":"dispatcher"}','d4662vfg423','knk2kcwt52k','{"key":"deferred","status":"running","attempt":1,"step":"work"}'),
(186,1798680420086,'card.started','{"role":"dispatcher","name":"dispatcher"}','d4662vfg423','r43qg6rrtnz','{"key":"review","status":"running","attempt":1,"step":"work"}'),
(187,1798680420086,'card.started','{"role":"dispatcher","name":"dispatcher"}','d4662vfg423','m6v933rv27p','{"key":"running","status":"running","attempt":1,"step":"work"}'),
(188,1798680420086,'card.started','{"role":"dispatcher","name":"dispatcher"}','d4662vfg423','b4wxhqkzktw','{"key":"blocked","status":"running","attempt":1,"step":"work"}'),
(189,1798680420134,'card.in_review','{"role":"dispatcher","name":"dispatcher"}','d4662vfg423','r43qg6rrtnz','{"key":"review","status":"review","detail":null}'),
(190,1798680420171,'run.metered','{"role":"dispatcher","name":"dispatcher"}','d4662vfg423','b4wxhqkzktw','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(191,1798680420171,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"bn573c65q4m","webhook":"team","state":"pending","tries":1,"error":"The receiver answered 503."}'),
(192,1798680420183,'card.deferred','{"role":"dispatcher","name":"dispatcher"}','d4662vfg423','knk2kcwt52k','{"key":"deferred","status":"queued","reason":"The command asked to be run later.","until":1798680421183}'),
(193,1798680420208,'card.blocked','{"role":"dispatcher","name":"dispatcher"}','d4662vfg423','b4wxhqkzktw','{"key":"blocked","status":"blocked","on":"answer","question":"Which one?"}');
CREATE TABLE `experiments` ( `id` text PRIMARY KEY NOT NULL, `hash` text NOT NULL, `status` text NOT NULL, `swarm_id` text, `policy_id` text NOT NULL, `created_at` integer NOT NULL, `title` text NOT NULL, `error` text, `design` text NOT NULL, FOREIGN KEY (`policy_id`) REFERENCES `policies`(`id`) ON UPDATE no action ON DELETE no action );
INSERT INTO `experiments` VALUES
('zjnv35pv2cd','7db36cf2db63b28a982f367e37602e92f658ae2f6c7db1db208136d4b8c0aeb6','done',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c',1798680401750,'Two ways',NULL,'{"measure":"success","trials":1,"timeout":3600,"cancellation":false,"tasks":[{"name":"task-1","setup":null,"check":"sh check.sh"}],"variants":[{"name":"touch","single":true,"plans":[{"goal":"Write the answer.","cards":[{"key":"work","title":"Reach the goal"}],"profile":"touch","workspace":"dir","budget":{"tokens":5000000}}]},{"name":"echo","single":true,"plans":[{"goal":"Write the answer.","cards":[{"key":"work","title":"Reach the goal"}],"profile":"echo","workspace":"dir","budget":{"tokens":5000000}}]}],"warnings":[]}');
CREATE TABLE `judge_files` ( `experiment_id` text NOT NULL, `task` integer NOT NULL, `path` text NOT NULL, `mode` integer NOT NULL, `content` blob NOT NULL, PRIMARY KEY(`experiment_id`, `task`, `path`), FOREIGN KEY (`experiment_id`) REFERENCES `experiments`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `judge_files` VALUES
('zjnv35pv2cd',0,'check.sh',33188,X'74657374202D6520616E737765720A');
CREATE TABLE `trials` ( `experiment_id` text NOT NULL, `position` integer NOT NULL, `trial` text NOT NULL, PRIMARY KEY(`experiment_id`, `position`), FOREIGN KEY (`experiment_id`) REFERENCES `experiments`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `trials` VALUES
('zjnv35pv2cd',0,'{"variant":"touch","task":"task-1","round":1,"swarmId":"sgft486nqs2","ended":"done","success":true,"seconds":0.011,"turns":null,"tokens":null,"usd":null,"promptReuse":null,"overlap":null,"peakMemoryBytes":null,"fallbacks":0,"cancelledCleanly":null,"conditions":"ffc1f5e561b4"}'),
('zjnv35pv2cd',1,'{"variant":"echo","task":"task-1","round":1,"swarmId":"vm9cn4jcjgf","ended":"done","success":false,"seconds":0.009,"turns":null,"tokens":null,"usd":null,"promptReuse":null,"overlap":null,"peakMemoryBytes":null,"fallbacks":0,"cancelledCleanly":null,"conditions":"ffc1f5e561b4"}');
CREATE TABLE `batches` ( `id` text PRIMARY KEY NOT NULL, `parent_id` text NOT NULL, `run_id` text NOT NULL, `title` text NOT NULL, `mode` text NOT NULL, `hash` text NOT NULL, `created_at` integer NOT NULL, FOREIGN KEY (`parent_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `batches` VALUES
('zsp9f4nsnpk','mbprqzvfstt','jdd3mswrxxc','Help.','parallel','8059e14a0e0d3c6c6c1549fb05a2400ce5d05daaafaed7166aa41efe4b16eef7',1798680400023);
CREATE TABLE `boards` ( `name` text PRIMARY KEY NOT NULL, `dir` text, `profile` text, `created_at` integer NOT NULL );
INSERT INTO `boards` VALUES
('default',NULL,NULL,0),
('team',NULL,'echo',1798680399513),
('experiments',NULL,NULL,1798680401750);
CREATE TABLE `cards` ( `id` text PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `phase_id` text NOT NULL, `parent_id` text, `batch_id` text, `depth` integer NOT NULL, `sequence` text, `inherited` text, `by_agent` integer NOT NULL, `position` integer NOT NULL, `key` text NOT NULL, `status` text NOT NULL, `step` text NOT NULL, `rounds` integer NOT NULL, `conflict` text, `priority` integer NOT NULL, `failures` integer NOT NULL, `forgiven` integer NOT NULL, `interruptions` integer NOT NULL, `deferrals` integer NOT NULL, `deferred_since` integer, `not_before` integer, `surplus` integer NOT NULL, `blocked_on` text, `budget_tokens` integer, `budget_usd` real, `profile` text, `model` text, `estimate` real, `expected` real NOT NULL, `basis` text NOT NULL, `max_attempts` integer, `timeout` real, `review` text, `max_rounds` integer, `owns` text, `peers` text, `created_at` integer NOT NULL, `ended_at` integer, `title` text NOT NULL, `detail` text, `check` text, `output` text, `command` text, `prompt` text, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`phase_id`) REFERENCES `phases`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`parent_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`batch_id`) REFERENCES `batches`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `cards` VALUES
('mbprqzvfstt','jc32bsmhgfk','bcq28nqk8k3',NULL,NULL,0,NULL,'null',0,0,'lead','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'agent',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680399575,1798680400128,'Lead',NULL,NULL,'null',NULL,'Lead.'),
('zrw2t8gph5w','jc32bsmhgfk','bcq28nqk8k3','mbprqzvfstt','zsp9f4nsnpk',1,NULL,'{"parent":{"model":"local/m","fallback":[]},"delegation":{"model":null,"fallback":null}}',1,1,'kid','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'agent',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680400023,1798680400090,'Help.',NULL,NULL,'null',NULL,'Help.'),
('th2sq5vrwv4','t8zmsk9dc5v','rpsxgpnf588',NULL,NULL,0,NULL,'null',0,0,'a','done','merge',0,NULL,2,0,0,0,0,NULL,NULL,0,NULL,50000,1.0,NULL,NULL,5.0,5.0,'estimate',2,600.0,'"reviewer"',2,'["a.txt"]','null',1798680400197,1798680400731,'It''s "quoted"',NULL,'test -e a.txt','null','echo a > a.txt; echo wrote',NULL),
('fvh2v96s2js','t8zmsk9dc5v','rpsxgpnf588',NULL,NULL,0,NULL,'null',0,1,'old','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680400197,NULL,'Old',NULL,NULL,'null',NULL,NULL),
('qpb2gb54jsw','t8zmsk9dc5v','svq25phxxs5',NULL,NULL,0,NULL,'null',0,2,'b','done','merge',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680400197,1798680400930,'echo b > b.txt',NULL,NULL,'null','echo b > b.txt',NULL),
('b5vjbjxz79v','ct8bfqzmd5n','djgqg8vvkdv',NULL,NULL,0,NULL,'null',0,0,'publish','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'program',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680400977,1798680401530,'Publish.',NULL,NULL,'null',NULL,'Publish.'),
('zzd9sjq8fjd','xtc8r2f449k','snjb92xpxfh',NULL,NULL,0,NULL,'null',0,0,'zzd9sjq8fjd','done','check',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'planner',NULL,NULL,60.0,'guess',3,NULL,'null',NULL,'null','null',1798680401546,1798680401692,'Plan: Add export.',NULL,NULL,'{"type":"object","properties":{"title":{"type":"string"},"phases":{"minItems":1,"maxItems":20,"type":"array","items":{"type":"object","properties":{"name":{"type":"string"},"mode":{"type":"string","enum":["parallel","sequential"]},"cards":{"minItems":1,"maxItems":100,"type":"array","items":{"type":"object","properties":{"key":{"type":"string","description":"Short, and unique in the plan."},"title":{"type":"string"},"prompt":{"type":"string"},"profile":{"type":"string","enum":["agent","echo","touch","broken","outside","planner","reviewer","program"]},"estimate":{"type":"number","minimum":0,"description":"The seconds that it should take."},"after":{"type":"array","items":{"type":"string"}},"owns":{"description":"Globs of the only files that it may change.","type":"array","items":{"type":"string"}}},"required":["key","title","prompt","profile","estimate"],"additionalProperties":false}}},"required":["name","cards"],"additionalProperties":false}}},"required":["title","phases"],"additionalProperties":false}',NULL,'Plan the work for this goal, and do none of it:

Add export.

Phases run one after another. The cards of a parallel phase run side by side, and those of a sequential one in the order written. A card is given the results of the cards in its "after", or else those of the phase before. Its worker knows nothing else but the goal, so its prompt must stand by itself. Use as few cards as the goal needs, put independent ones side by side, and end with one that verifies the whole.

Each card is done by one of these profiles:
- agent
- echo
- touch
- broken
- outside
- planner
- reviewer
- program

Call complete with the plan as its data, and a sentence on your approach as its summary.'),
('h8q435tkcgw','vvhc93m9mmn','jdgqcbttjz3',NULL,NULL,0,NULL,'null',0,0,'a','draft','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'agent',NULL,30.0,30.0,'estimate',NULL,NULL,'null',NULL,'null','null',1798680401688,NULL,'a',NULL,NULL,'null',NULL,'Do a.'),
('kww5x6txsnm','vvhc93m9mmn','jdgqcbttjz3',NULL,NULL,0,NULL,'null',0,1,'b','draft','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'agent',NULL,30.0,30.0,'estimate',NULL,NULL,'null',NULL,'null','null',1798680401688,NULL,'b',NULL,NULL,'null',NULL,'Do b.'),
('f2fs3bwqvg3','hkkhbmk435w','xbdxhtt2wbn',NULL,NULL,0,NULL,'null',0,0,'book-a-van','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'echo',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680401732,NULL,'Book a van',NULL,NULL,'null',NULL,NULL),
('sbcprq8h38f','hkkhbmk435w','xbdxhtt2wbn',NULL,NULL,0,NULL,'null',0,1,'pack','draft','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'echo',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680401732,NULL,'Pack',NULL,NULL,'null',NULL,NULL),
('mpw2krn2fn2','sgft486nqs2','trsdchthqsw',NULL,NULL,0,NULL,'null',0,0,'work','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'touch',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680401756,1798680401767,'Reach the goal',NULL,NULL,'null',NULL,NULL),
('rthx64svqd6','k8shj6sq38f','hd8t3p6vjfw',NULL,NULL,0,NULL,'null',0,0,'card-1','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,3600.0,'null',NULL,'null','null',1798680401770,1798680401779,'Judge touch on task-1, trial 1',NULL,NULL,'null','sh check.sh',NULL),
('n6bpd9fqh57','vm9cn4jcjgf','bk897gv9rj5',NULL,NULL,0,NULL,'null',0,0,'work','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'echo',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680401785,1798680401793,'Reach the goal',NULL,NULL,'null',NULL,NULL),
('tvvnbkb47z2','g6hhqwpq23m','dr44rj7mbqg',NULL,NULL,0,NULL,'null',0,0,'card-1','failed','work',0,NULL,0,1,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,3600.0,'null',NULL,'null','null',1798680401798,1798680401817,'Judge echo on task-1, trial 1','The command exited with code 1.',NULL,'null','sh check.sh',NULL),
('bgrgstzkmv5','srknff4qhd8','qbzwsttr7w7',NULL,NULL,0,NULL,'null',0,0,'a','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'echo',NULL,NULL,0.006,'profile',NULL,NULL,'null',NULL,'null','null',1798680401842,1798680401851,'Say it.',NULL,NULL,'null',NULL,'Say it.'),
('r4jrrrxtpzx','zzfjb25c6n6','s2x9w2dxp6p',NULL,NULL,0,NULL,'null',0,0,'ask','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'outside',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','["tell"]',1798680401889,1798680401948,'Ask.',NULL,NULL,'null',NULL,'Ask.'),
('znqwtt5948z','zzfjb25c6n6','s2x9w2dxp6p',NULL,NULL,0,NULL,'null',0,1,'tell','done','check',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'outside',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680401889,1798680401956,'Tell.',NULL,NULL,'{"type":"object"}',NULL,'Tell.'),
('rn9jb7t9mdb','zzfjb25c6n6','s2x9w2dxp6p',NULL,NULL,0,NULL,'null',0,2,'end','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680401889,1798680401962,'true',NULL,NULL,'null','true',NULL),
('wfmt49d9mxz','b8tn3xt5m7f','kvb4hr3znqn',NULL,NULL,0,NULL,'null',0,0,'wfmt49d9mxz','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680401969,1798680401977,'Loose',NULL,NULL,'null','echo loose',NULL),
('qjw9n9v73hz','wwp7s98kk2f','bxvrnth6dzr',NULL,NULL,0,NULL,'null',0,0,'a','cancelled','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680401984,1798680401993,'sleep 600',NULL,NULL,'null','sleep 600',NULL),
('hq8bvfb2zqv','qjrxr92nk47','pht82mjbwgw',NULL,NULL,0,NULL,'null',0,0,'a','failed','work',0,NULL,0,1,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'agent',NULL,NULL,0.29300000000000004,'profile',1,NULL,'null',NULL,'null','null',1798680401999,1798680402019,'Try','It broke.',NULL,'null',NULL,'Try.'),
('df2hbmgd94c','mtnfjj62qmn','v834vc5bpwk',NULL,NULL,0,NULL,'null',0,0,'a','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680402025,1798680402036,'true',NULL,NULL,'null','true',NULL),
('qfn4h2wc6bp','mtnfjj62qmn','pdtpnnmzzbv',NULL,NULL,0,NULL,'null',0,1,'b','queued','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680402025,NULL,'true',NULL,NULL,'null','true',NULL),
('hmx6fk67bb7','bss8b9k6p7n','qdqm9d53c8w',NULL,NULL,0,NULL,'null',0,0,'a','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680420001,1798680420035,'echo $MUSTER_INPUT_BRANCH',NULL,NULL,'null','echo $MUSTER_INPUT_BRANCH',NULL),
('knk2kcwt52k','d4662vfg423','nq3kfns7rtk',NULL,NULL,0,NULL,'null',0,0,'deferred','queued','work',0,NULL,0,0,0,0,1,1798680420183,1798680421183,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680420083,NULL,'test -e "$HOME/go" || exit 75','The command asked to be run later.',NULL,'null','test -e "$HOME/go" || exit 75',NULL),
('b4wxhqkzktw','d4662vfg423','nq3kfns7rtk',NULL,NULL,0,NULL,'null',0,1,'blocked','blocked','work',0,NULL,0,0,0,0,0,NULL,NULL,0,'answer',NULL,NULL,'agent',NULL,NULL,0.29300000000000004,'profile',NULL,NULL,'null',NULL,'null','null',1798680420083,NULL,'Choose','Which one?',NULL,'null',NULL,'Choose.'),
('r43qg6rrtnz','d4662vfg423','nq3kfns7rtk',NULL,NULL,0,NULL,'null',0,2,'review','review','review',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'true',NULL,'null','null',1798680420083,NULL,'echo Look at this.',NULL,NULL,'null','echo Look at this.',NULL),
('m6v933rv27p','d4662vfg423','nq3kfns7rtk',NULL,NULL,0,NULL,'null',0,3,'running','running','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680420083,NULL,'until [ -e "$HOME/go" ]; do sleep 0.05; done',NULL,NULL,'null','until [ -e "$HOME/go" ]; do sleep 0.05; done',NULL),
('g6nm348p9bb','d4662vfg423','nq3kfns7rtk',NULL,NULL,0,NULL,'null',0,4,'queued','queued','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798680420083,NULL,'echo last',NULL,NULL,'null','echo last',NULL);
CREATE TABLE `dependencies` ( `card_id` text NOT NULL, `after_id` text NOT NULL, PRIMARY KEY(`card_id`, `after_id`), FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`after_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE no action );
INSERT INTO `dependencies` VALUES
('qpb2gb54jsw','th2sq5vrwv4'),
('kww5x6txsnm','h8q435tkcgw'),
('rn9jb7t9mdb','r4jrrrxtpzx'),
('rn9jb7t9mdb','znqwtt5948z'),
('g6nm348p9bb','knk2kcwt52k'),
('g6nm348p9bb','b4wxhqkzktw'),
('g6nm348p9bb','r43qg6rrtnz'),
('g6nm348p9bb','m6v933rv27p');
CREATE TABLE `phases` ( `id` text PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `position` integer NOT NULL, `name` text NOT NULL, `mode` text NOT NULL, `workers` integer, `need` integer, `barrier` integer NOT NULL, `approve` integer NOT NULL, `on_failure` text NOT NULL, `approved_at` integer, `opened_at` integer, `satisfied_at` integer, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `phases` VALUES
('bcq28nqk8k3','jc32bsmhgfk',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680399601,NULL),
('rpsxgpnf588','t8zmsk9dc5v',0,'Write','parallel',2,NULL,1,0,'continue',NULL,1798680400226,NULL),
('svq25phxxs5','t8zmsk9dc5v',1,'Follow','sequential',NULL,NULL,1,0,'stop',NULL,1798680400733,NULL),
('djgqg8vvkdv','ct8bfqzmd5n',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680400978,NULL),
('snjb92xpxfh','xtc8r2f449k',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680401630,NULL),
('jdgqcbttjz3','vvhc93m9mmn',0,'Work','parallel',NULL,NULL,1,0,'stop',NULL,NULL,NULL),
('xbdxhtt2wbn','hkkhbmk435w',0,'Tasks','sequential',NULL,NULL,1,0,'stop',NULL,NULL,NULL),
('trsdchthqsw','sgft486nqs2',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680401757,NULL),
('hd8t3p6vjfw','k8shj6sq38f',0,'Phase 1','parallel',NULL,NULL,1,0,'continue',NULL,1798680401771,NULL),
('bk897gv9rj5','vm9cn4jcjgf',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680401786,NULL),
('dr44rj7mbqg','g6hhqwpq23m',0,'Phase 1','parallel',NULL,NULL,1,0,'continue',NULL,1798680401799,NULL),
('qbzwsttr7w7','srknff4qhd8',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680401843,NULL),
('s2x9w2dxp6p','zzfjb25c6n6',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680401891,NULL),
('kvb4hr3znqn','b8tn3xt5m7f',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680401970,NULL),
('bxvrnth6dzr','wwp7s98kk2f',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680401985,NULL),
('pht82mjbwgw','qjrxr92nk47',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680402000,NULL),
('v834vc5bpwk','mtnfjj62qmn',0,'First','parallel',NULL,NULL,1,0,'stop',NULL,1798680402027,NULL),
('pdtpnnmzzbv','mtnfjj62qmn',1,'Second','parallel',NULL,NULL,1,1,'stop',NULL,NULL,NULL),
('qdqm9d53c8w','bss8b9k6p7n',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680420006,NULL),
('nq3kfns7rtk','d4662vfg423',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798680420085,NULL);
CREATE TABLE `policies` ( `id` text PRIMARY KEY NOT NULL, `policy` text NOT NULL );
INSERT INTO `policies` VALUES
('c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','{"profiles":[{"name":"agent","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/m","fallback":[],"tools":["read","write","delegate"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"profile","maxTurns":"built-in","model":"profile"}},{"name":"echo","kind":"command","description":null,"command":"echo done","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}},{"name":"touch","kind":"command","description":null,"command":"touch answer","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}},{"name":"broken","kind":"command","description":null,"command":"echo It broke. >&2; false","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"profile","command":"profile"}},{"name":"outside","kind":"external","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":3600,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","lease":"profile"}},{"name":"planner","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/plans","fallback":[],"tools":["read"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"built-in","maxTurns":"built-in","model":"profile"}},{"name":"reviewer","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/reviews","fallback":[],"tools":["read"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"built-in","maxTurns":"built-in","model":"profile"}},{"name":"program","kind":"acp","description":null,"command":null,"agent":null,"acp":["node","/srv/project/agent.js","42173"],"permissions":"edits","env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","permissions":"built-in","acp":"profile"}}],"checks":{},"delegation":{"sequential":false,"model":null,"fallback":null,"maxDepth":2,"maxBatch":50,"maxCards":500}}'),
('545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','{"profiles":[{"name":"echo","kind":"command","description":null,"command":"echo done","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}},{"name":"touch","kind":"command","description":null,"command":"touch answer","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}},{"name":"broken","kind":"command","description":null,"command":"echo It broke. >&2; false","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"profile","command":"profile"}},{"name":"outside","kind":"external","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":3600,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","lease":"profile"}},{"name":"agent","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/m","fallback":[],"tools":["read","write","delegate"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"profile","maxTurns":"built-in","model":"profile"}}],"checks":{},"delegation":{"sequential":false,"model":null,"fallback":null,"maxDepth":2,"maxBatch":50,"maxCards":500}}');
CREATE TABLE `swarms` ( `id` text PRIMARY KEY NOT NULL, `board` text NOT NULL, `title` text NOT NULL, `goal` text, `status` text NOT NULL, `loose` integer NOT NULL, `dir` text, `workspace` text, `base` text, `setup` text, `copy` text NOT NULL, `repository` text, `topology` text NOT NULL, `profile` text, `workers` integer, `sequential` text, `budget_tokens` integer, `budget_usd` real, `policy_id` text, `created_by` text NOT NULL, `inputs` text NOT NULL, `warnings` text NOT NULL, `created_at` integer NOT NULL, `started_at` integer, `settled_at` integer, `shelved_at` integer, `pruned` text, FOREIGN KEY (`board`) REFERENCES `boards`(`name`) ON UPDATE cascade ON DELETE no action, FOREIGN KEY (`policy_id`) REFERENCES `policies`(`id`) ON UPDATE no action ON DELETE no action );
INSERT INTO `swarms` VALUES
('jc32bsmhgfk','default','Delegating',NULL,'done',0,NULL,'scratch',NULL,NULL,'[]','null','centralized','agent',NULL,'null',NULL,NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','{"role":"agent","name":"nightly"}','{}','[]',1798680399575,1798680399575,1798680400129,NULL,'null'),
('t8zmsk9dc5v','default','Grüße 日本語','Add two files.','done',0,'/srv/project/my project','worktree',NULL,'true','[]','{"root":"/srv/project/my project","prefix":"","commit":"0accd2dc308e7be3c2d56faeccd694907aa534cb","branch":"main","anonymous":true}','centralized',NULL,2,'null',100000,2.0,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','{"role":"owner","name":"owner"}','{}','[]',1798680400197,1798680400197,1798680400930,NULL,'null'),
('ct8bfqzmd5n','default','Permitted',NULL,'done',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','{"role":"owner","name":"owner"}','{}','[]',1798680400977,1798680400977,1798680401530,NULL,'null'),
('xtc8r2f449k','default','Plan: Add export.',NULL,'done',1,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','{"role":"owner","name":"owner"}','{}','[]',1798680401546,1798680401546,1798680401692,NULL,'null'),
('vvhc93m9mmn','default','Planned','Add export.','draft',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,NULL,'{"role":"owner","name":"owner"}','{}','[]',1798680401688,NULL,NULL,NULL,'null'),
('hkkhbmk435w','default','Move house',NULL,'draft',0,NULL,'scratch',NULL,NULL,'[]','null','centralized','echo',NULL,'null',NULL,NULL,NULL,'{"role":"owner","name":"owner"}','{}','[]',1798680401732,NULL,NULL,NULL,'null'),
('sgft486nqs2','experiments','touch on task-1, trial 1','Write the answer.','done',0,'/srv/muster/experiments/zjnv35pv2cd/crhb8bnnfdb','dir',NULL,NULL,'[]','null','centralized','touch',NULL,'null',5000000,NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','{"role":"experiment","name":"zjnv35pv2cd"}','{}','[]',1798680401756,1798680401756,1798680401767,NULL,'null'),
('k8shj6sq38f','experiments','Judge touch on task-1, trial 1',NULL,'done',1,'/srv/muster/experiments/zjnv35pv2cd/crhb8bnnfdb','dir',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','{"role":"experiment","name":"zjnv35pv2cd"}','{}','[]',1798680401770,1798680401770,1798680401779,NULL,'null'),
('vm9cn4jcjgf','experiments','echo on task-1, trial 1','Write the answer.','done',0,'/srv/muster/experiments/zjnv35pv2cd/hgfmvz95w4g','dir',NULL,NULL,'[]','null','centralized','echo',NULL,'null',5000000,NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','{"role":"experiment","name":"zjnv35pv2cd"}','{}','[]',1798680401785,1798680401785,1798680401794,NULL,'null'),
('g6hhqwpq23m','experiments','Judge echo on task-1, trial 1',NULL,'done',1,'/srv/muster/experiments/zjnv35pv2cd/hgfmvz95w4g','dir',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','{"role":"experiment","name":"zjnv35pv2cd"}','{}','[]',1798680401798,1798680401798,1798680401818,NULL,'null'),
('srknff4qhd8','team','Shelved',NULL,'done',0,NULL,'scratch',NULL,NULL,'[]','null','centralized','echo',NULL,'null',NULL,NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','{"role":"owner","name":"owner"}','{}','[]',1798680401842,1798680401842,1798680401851,1798680401862,'null'),
('zzfjb25c6n6','default','Talking',NULL,'done',0,NULL,'scratch',NULL,NULL,'[]','null','hybrid','outside',NULL,'null',NULL,NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','{"role":"owner","name":"owner"}','{}','[]',1798680401889,1798680401889,1798680401963,NULL,'null'),
('b8tn3xt5m7f','default','Loose',NULL,'done',1,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','{"role":"owner","name":"owner"}','{}','[]',1798680401969,1798680401969,1798680401978,NULL,'null'),
('wwp7s98kk2f','default','Cancelled',NULL,'cancelled',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','{"role":"owner","name":"owner"}','{}','[]',1798680401984,1798680401984,1798680401993,NULL,'null'),
('qjrxr92nk47','default','Failed',NULL,'failed',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','{"role":"owner","name":"owner"}','{}','[]',1798680401999,1798680401999,1798680402020,NULL,'null'),
('mtnfjj62qmn','default','Gated',NULL,'needs_you',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','{"role":"owner","name":"owner"}','{}','[]',1798680402025,1798680402025,1798680402036,NULL,'null'),
('bss8b9k6p7n','default','Audit',NULL,'done',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','{"role":"schedule","name":"every-minute"}','{"branch":"main"}','[]',1798680420001,1798680420001,1798680420043,NULL,'null'),
('d4662vfg423','default','Unfinished',NULL,'running',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','{"role":"owner","name":"owner"}','{}','[]',1798680420083,1798680420083,NULL,NULL,'null');
CREATE TABLE `holdups` ( `id` integer PRIMARY KEY NOT NULL, `swarm_id` text, `subject` text NOT NULL, `cause` text, `at` integer NOT NULL );
INSERT INTO `holdups` VALUES
(1,'zzfjb25c6n6','s2x9w2dxp6p/outside','claim',1798680401891),
(2,'zzfjb25c6n6','s2x9w2dxp6p/outside',NULL,1798680401923);
CREATE TABLE `plannings` ( `card_id` text PRIMARY KEY NOT NULL, `goal` text NOT NULL, `draft_id` text, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `plannings` VALUES
('zzd9sjq8fjd','Add export.','vvhc93m9mmn');
CREATE TABLE `templates` ( `name` text PRIMARY KEY NOT NULL, `description` text NOT NULL, `plan` text NOT NULL );
INSERT INTO `templates` VALUES
('say','Says it.','{"title":"Shelved","profile":"echo","phases":[{"name":"Cards","cards":[{"key":"a","prompt":"Say it."}]}]}');
CREATE TABLE `commits` ( `card_id` text PRIMARY KEY NOT NULL, `base` text NOT NULL, `head` text NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `commits` VALUES
('th2sq5vrwv4','0accd2dc308e7be3c2d56faeccd694907aa534cb','0b40abc1aa5e09b4fbef9698ff58e66415ec0c8d'),
('qpb2gb54jsw','0b40abc1aa5e09b4fbef9698ff58e66415ec0c8d','0c6185d2289b95b51d57d339f63e794b7a4f41f8');
CREATE TABLE `failure_streaks` ( `profile` text PRIMARY KEY NOT NULL, `cards` integer NOT NULL, `error` text NOT NULL );
INSERT INTO `failure_streaks` VALUES
('agent',1,'It broke.');
CREATE TABLE `feedback` ( `id` integer PRIMARY KEY NOT NULL, `card_id` text NOT NULL, `actor` text NOT NULL, `comment` integer NOT NULL, `during_run_id` text, `text` text NOT NULL, `at` integer NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `feedback` VALUES
(1,'rn9jb7t9mdb','{"role":"owner","name":"owner"}',1,NULL,'Mind the gap.',1798680401908);
CREATE TABLE `handoffs` ( `card_id` text PRIMARY KEY NOT NULL, `summary` text NOT NULL, `data` text NOT NULL, `artifacts` text NOT NULL, `verified_by` text NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `handoffs` VALUES
('zrw2t8gph5w','Helped.','null','[]','[]'),
('mbprqzvfstt','Led.','{"score":3}','[]','[]'),
('th2sq5vrwv4','wrote','null','[]','["owns","check","review"]'),
('qpb2gb54jsw','','null','[]','[]'),
('b5vjbjxz79v','allow_once','null','[]','[]'),
('zzd9sjq8fjd','In two steps.','{"title":"Planned","phases":[{"name":"Work","cards":[{"key":"a","title":"a","prompt":"Do a.","profile":"agent","estimate":30},{"key":"b","title":"b","prompt":"Do b.","profile":"agent","estimate":30,"after":["a"]}]}]}','[]','["output"]'),
('mpw2krn2fn2','','null','[]','[]'),
('rthx64svqd6','','null','[]','[]'),
('n6bpd9fqh57','done','null','[]','[]'),
('bgrgstzkmv5','done','null','[]','[]'),
('r4jrrrxtpzx','Agreed.','{"port":8080}','[]','[]'),
('znqwtt5948z','Agreed.','{"port":8080}','[]','["output"]'),
('rn9jb7t9mdb','','null','[]','[]'),
('wfmt49d9mxz','loose','null','[]','[]'),
('df2hbmgd94c','','null','[]','[]'),
('hmx6fk67bb7','main','null','[]','[]'),
('r43qg6rrtnz','Look at this.','null','[]','[]');
CREATE TABLE `history` ( `subject` text PRIMARY KEY NOT NULL, `samples` text NOT NULL );
INSERT INTO `history` VALUES
('a37a43303c02550faf3ceba27c0ae201310421eb01db7825948ae460879d9ee3','[{"seconds":0.06,"usd":0.00012}]'),
('profile agent','[{"seconds":0.06,"usd":0.00012},{"seconds":0.526,"usd":0.00048}]'),
('347029cd3d7aca0ef83bd8124df6d3560b09ad3c5b045d59db57a9ae6853333e','[{"seconds":0.526,"usd":0.00048}]'),
('f5809273e2ad130a81e813356b4ff04e161f6099e2c73d2cacf23b793589a740','[{"seconds":0.504,"usd":0.00012}]'),
('877161345ba43edcaea51569c6fbf8ea44a67bf3b337c0902bf4a460e9130407','[{"seconds":0.197,"usd":null}]'),
('8b39252dea516a2b0a878b6e576229e85508c219c610a513e78fa8a0e68b8d4f','[{"seconds":0.552,"usd":null}]'),
('profile program','[{"seconds":0.552,"usd":null}]'),
('e5f3630df18139da1011bd5903741c743009bca0d1ce44182861d9a3de23a045','[{"seconds":0.061,"usd":0.00012}]'),
('profile planner','[{"seconds":0.061,"usd":0.00012}]'),
('80e39b960c69c872e115bbd618c38a4907aa447f4ce9d8ebe2ac6ed47f1ba5a9','[{"seconds":0.01,"usd":null}]'),
('profile touch','[{"seconds":0.01,"usd":null}]'),
('ce0d9c4917fa1df45d9a7784d5ca51bc2862ec8c4c99dad87c8125f162aa48de','[{"seconds":0.007,"usd":null}]'),
('dc00c7dac65b3a96e9d25d55f1b864b86eea8f4d8763510f3026eb4785def04b','[{"seconds":0.006,"usd":null}]'),
('profile echo','[{"seconds":0.006,"usd":null},{"seconds":0.008,"usd":null}]'),
('5c7e33cc7bad9ca487ee38a25027af31bcdc4cf7765045639e030842a438ac24','[{"seconds":0.008,"usd":null}]'),
('9f1a23a4e6002ec6a060d8f3390c231d640315f117db600937263e5f4c4f2b65','[{"seconds":0.033,"usd":null}]'),
('profile outside','[{"seconds":0.033,"usd":null},{"seconds":0.033,"usd":null}]'),
('dea4e5c74a04acee0de3ad61043778b1b325d0a737116dbeac0133f8bcac2370','[{"seconds":0.033,"usd":null}]'),
('41d384a93af1ea76c0e7a8f442d9bbecbadea1c263ea572eae433c4e4e9aec08','[{"seconds":0.006,"usd":null}]'),
('e12d7da6cda12a460f46c64f0f700021276ab4b7f7a2ca92d5871c28bfac6460','[{"seconds":0.007,"usd":null}]'),
('d081a9e91228eca5436e28d245dddabeac62f2183d5c7f11a4d96b19c3492af3','[{"seconds":0.009,"usd":null}]'),
('6747522d1e073a7dbbf41cd6a6e64c8b3548fa37ed872fe20db11fe624614cb9','[{"seconds":0.029,"usd":null}]');
CREATE TABLE `model_requests` ( `id` integer PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `card_id` text NOT NULL, `run_id` text NOT NULL, `model` text NOT NULL, `url` text, `fallback` integer NOT NULL, `estimated` integer NOT NULL, `input_tokens` integer NOT NULL, `output_tokens` integer NOT NULL, `cached_tokens` integer NOT NULL, `usd` real, `started_at` integer NOT NULL, `ended_at` integer NOT NULL, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `model_requests` VALUES
(1,'jc32bsmhgfk','mbprqzvfstt','jdd3mswrxxc','local/m','http://127.0.0.1:46825/v1',0,0,100,10,0,0.00012,1798680399958,1798680400016),
(2,'jc32bsmhgfk','zrw2t8gph5w','wgd4vgb2hcv','local/m','http://127.0.0.1:46825/v1',0,0,100,10,0,0.00012,1798680400046,1798680400074),
(3,'jc32bsmhgfk','mbprqzvfstt','jdd3mswrxxc','local/m','http://127.0.0.1:46825/v1',0,0,100,10,0,0.00012,1798680400060,1798680400085),
(4,'jc32bsmhgfk','mbprqzvfstt','jdd3mswrxxc','local/m','http://127.0.0.1:46825/v1',0,0,100,10,0,0.00012,1798680400102,1798680400113),
(5,'t8zmsk9dc5v','th2sq5vrwv4','r7vkjwmqdx3','local/reviews','http://127.0.0.1:46825/v1',0,0,100,10,0,0.00012,1798680400634,1798680400639),
(6,'xtc8r2f449k','zzd9sjq8fjd','vdd5rppvp5n','local/plans','http://127.0.0.1:46825/v1',0,0,100,10,0,0.00012,1798680401642,1798680401653),
(7,'qjrxr92nk47','hq8bvfb2zqv','cwjk39jg4nw','local/m','http://127.0.0.1:46825/v1',0,0,100,10,0,0.00012,1798680402011,1798680402017),
(8,'d4662vfg423','b4wxhqkzktw','wcxw6x968v3','local/m','http://127.0.0.1:46825/v1',0,0,100,10,0,0.00012,1798680420115,1798680420169);
CREATE TABLE `permissions` ( `card_id` text NOT NULL, `action` text NOT NULL, `allowed` integer NOT NULL, PRIMARY KEY(`card_id`, `action`), FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `permissions` VALUES
('b5vjbjxz79v','Run: npm publish',1);
CREATE TABLE `runs` ( `id` text PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `card_id` text NOT NULL, `purpose` text NOT NULL, `stage` text NOT NULL, `attempt` integer NOT NULL, `token_hash` text NOT NULL, `started_at` integer NOT NULL, `ended_at` integer, `outcome` text, `detail` text, `policy_id` text NOT NULL, `awaits` text, `profile` text NOT NULL, `ledger` text, `machine` text, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`policy_id`) REFERENCES `policies`(`id`) ON UPDATE no action ON DELETE no action );
INSERT INTO `runs` VALUES
('jdd3mswrxxc','jc32bsmhgfk','mbprqzvfstt','work','working',1,'db8fb4c24b1ae77b70690d66ce101bd749d6cacd29decf6324cf0b85a317753e',1798680399602,1798680400128,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":"agent","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/m","fallback":[],"tools":["read","write","delegate"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"profile","maxTurns":"built-in","model":"profile"}}','{"spans":[],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('wgd4vgb2hcv','jc32bsmhgfk','zrw2t8gph5w','work','working',1,'7a704dfe9b3589020d40df325b10a3cf455916140e47431cea56828df840b134',1798680400030,1798680400090,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":"agent","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/m","fallback":[],"tools":["read","write","delegate"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"profile","maxTurns":"built-in","model":"parent","fallback":"parent"}}','{"spans":[],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('nc4gpr9dzsb','t8zmsk9dc5v','th2sq5vrwv4','work','checking',1,'f3897094f37ddafebce37509d4572b3ba3b052a4cbedd4a45db804277e4fe0ba',1798680400226,1798680400583,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":null,"kind":"command","description":null,"command":"echo a > a.txt; echo wrote","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":"test -e a.txt","budgetTokens":50000,"budgetUsd":1,"attempts":2,"timeout":600,"stall":null,"sources":{"timeout":"card","attempts":"card","command":"card","check":"card","budgetTokens":"card","budgetUsd":"card"}}','{"spans":[{"kind":"setup","start":1798680400296,"end":1798680400447},{"kind":"tool","start":1798680400495,"end":1798680400500},{"kind":"check","start":1798680400562,"end":1798680400566}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('r7vkjwmqdx3','t8zmsk9dc5v','th2sq5vrwv4','review','working',1,'87d94d0e2decf44a7d8e484b8a77ec6e0d0ceba82631b9f398a2591107365648',1798680400584,1798680400659,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":"reviewer","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/reviews","fallback":[],"tools":["read"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"built-in","maxTurns":"built-in","model":"profile"}}','{"spans":[],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('vvpnt8z6m3q','t8zmsk9dc5v','th2sq5vrwv4','work','merging',1,'28c66738aac76bebfdb3f7269fd83fd9ea86272b7b69a74ef748f739bdc8b9af',1798680400659,1798680400731,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":null,"kind":"command","description":null,"command":"echo a > a.txt; echo wrote","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":"test -e a.txt","budgetTokens":50000,"budgetUsd":1,"attempts":2,"timeout":600,"stall":null,"sources":{"timeout":"card","attempts":"card","command":"card","check":"card","budgetTokens":"card","budgetUsd":"card"}}','{"spans":[{"kind":"merge_queue","start":1798680400690,"end":1798680400690}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('qrm95jfrxzg','t8zmsk9dc5v','qpb2gb54jsw','work','merging',1,'1b98c07bfcf4b64fcf9242450cd0e3c7ec3fc31660e86b22ed0a76109400753e',1798680400733,1798680400930,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":null,"kind":"command","description":null,"command":"echo b > b.txt","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"setup","start":1798680400764,"end":1798680400768},{"kind":"tool","start":1798680400821,"end":1798680400825},{"kind":"merge_queue","start":1798680400876,"end":1798680400876}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('cx4g6k7z3gc','ct8bfqzmd5n','b5vjbjxz79v','work','working',1,'faf244338c145b3247c53b47e8c5bbc13cd828ca11fc4eaadf32898e95a36854',1798680400978,1798680401530,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":"program","kind":"acp","description":null,"command":null,"agent":null,"acp":["node","/srv/project/agent.js","42173"],"permissions":"edits","env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","permissions":"built-in","acp":"profile"}}','{"spans":[{"kind":"permission","start":1798680401203,"end":1798680401232}],"peakBytes":43880448,"swarmPeakBytes":43880448,"survivors":false}',NULL),
('vdd5rppvp5n','xtc8r2f449k','zzd9sjq8fjd','work','checking',1,'9e2d4fee2eef05941a3c2023728861c103a20f8fc146fb1372e84f9b74252983',1798680401631,1798680401692,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":"planner","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/plans","fallback":[],"tools":["read"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":3,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"card","stall":"built-in","budgetTokens":"built-in","tools":"built-in","maxTurns":"built-in","model":"profile"}}','{"spans":[],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('pd9rbtssqtn','sgft486nqs2','mpw2krn2fn2','work','working',1,'c4b03200c8bb20149394b4a93c1de23c0c1b2cf59acca375a0363003c68aa774',1798680401757,1798680401767,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":"touch","kind":"command","description":null,"command":"touch answer","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}}','{"spans":[{"kind":"tool","start":1798680401761,"end":1798680401766}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('rf6d87kjrj2','k8shj6sq38f','rthx64svqd6','work','working',1,'18f5acbc196f5fcbd262dbc5c93efe7d1abbb4861f396656d1675a2d3c6452b2',1798680401772,1798680401779,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":null,"kind":"command","description":null,"command":"sh check.sh","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"card","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798680401774,"end":1798680401778}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('ghs84k6h8rp','vm9cn4jcjgf','n6bpd9fqh57','work','working',1,'63b5af103c029a04d422ef6ebadaaf11f856dc43855ddde3a3c61807d4339367',1798680401787,1798680401793,'handed_off',NULL,'c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":"echo","kind":"command","description":null,"command":"echo done","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}}','{"spans":[{"kind":"tool","start":1798680401789,"end":1798680401793}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('fqvf2kq98jt','g6hhqwpq23m','tvvnbkb47z2','work','working',1,'274f3b6a21fefdff52626b5aa4782ad9f7b3f1d90f01b353cc14bab812572a70',1798680401799,1798680401817,'failed','The command exited with code 1.','c068b953576f076629443fbc694ffe2ffa42a80774eb993b91cc4d009b32cf1c','null','{"name":null,"kind":"command","description":null,"command":"sh check.sh","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"card","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798680401801,"end":1798680401817}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('jgwcj7r5nfd','srknff4qhd8','bgrgstzkmv5','work','working',1,'b5b19dc9f370f303b7c719b28a0389de26a10723cc334b3ff056950054980713',1798680401843,1798680401851,'handed_off',NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":"echo","kind":"command","description":null,"command":"echo done","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}}','{"spans":[{"kind":"tool","start":1798680401847,"end":1798680401850}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('t726nmtmnx5','zzfjb25c6n6','r4jrrrxtpzx','work','working',1,'47c717e726ecdbd92f53079d6992ab8c43c8f8ba037cd1b0823b287e9b1e7443',1798680401915,1798680401948,'handed_off',NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":"outside","kind":"external","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":3600,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","lease":"profile"}}','{"spans":[{"kind":"message","start":1798680401933,"end":1798680401941}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('s74wjp5c5nk','zzfjb25c6n6','znqwtt5948z','work','checking',1,'142780409c96501e31cc450ad4ecc981260a75d9ee1d4a4f2f852bb53869e043',1798680401923,1798680401956,'handed_off',NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":"outside","kind":"external","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":3600,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","lease":"profile"}}','{"spans":[{"kind":"message","start":1798680401930,"end":1798680401934}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('q5jqqt5zn7h','zzfjb25c6n6','rn9jb7t9mdb','work','working',1,'d9d22da61c3a8689753312fcdb8b688ca075f7dc9a71923fab3adeaeb431bf26',1798680401956,1798680401962,'handed_off',NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":null,"kind":"command","description":null,"command":"true","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798680401958,"end":1798680401962}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('sqqd5hj7b8h','b8tn3xt5m7f','wfmt49d9mxz','work','working',1,'8109bc7de0ded6e9f8655451c561f3be3e82a4c64d5ec929140396169702f41f',1798680401970,1798680401977,'handed_off',NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":null,"kind":"command","description":null,"command":"echo loose","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798680401973,"end":1798680401977}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('t4pfxpsjzf6','wwp7s98kk2f','qjw9n9v73hz','work','working',1,'9558d04c3f4c7567ac099aac35b30d603940d714b5b9ba09ef77d59dd4560ed9',1798680401985,1798680402059,'cancelled',NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":null,"kind":"command","description":null,"command":"sleep 600","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798680401989,"end":1798680402059}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('cwjk39jg4nw','qjrxr92nk47','hq8bvfb2zqv','work','working',1,'bfa3687c9b015690ea5cceadfe1412d69ea35ab3518d6668830359dc8ec05bff',1798680402001,1798680402019,'failed','It broke.','545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":"agent","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/m","fallback":[],"tools":["read","write","delegate"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"card","stall":"built-in","budgetTokens":"built-in","tools":"profile","maxTurns":"built-in","model":"profile"}}','{"spans":[],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('d6qjhrz793w','mtnfjj62qmn','df2hbmgd94c','work','working',1,'7267bb7fdd65953d9d791802803cd1a39bf57b12daf090431bd1eb002bd11082',1798680402027,1798680402036,'handed_off',NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":null,"kind":"command","description":null,"command":"true","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798680402030,"end":1798680402035}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('wck5jn5hm3t','bss8b9k6p7n','hmx6fk67bb7','work','working',1,'c92b9292f09089fa1c7424899011d7493300c51e14df9154894382ef0bb47c5f',1798680420006,1798680420035,'handed_off',NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":null,"kind":"command","description":null,"command":"echo $MUSTER_INPUT_BRANCH","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798680420018,"end":1798680420031}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('dck978mkhtg','d4662vfg423','knk2kcwt52k','work','working',1,'e57628b0faf94ce3e873091e67ed6bfb8a92ad3c745c2162e84d8e6471b62562',1798680420085,1798680420183,'deferred','The command asked to be run later.','545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":null,"kind":"command","description":null,"command":"test -e \"$HOME/go\" || exit 75","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798680420098,"end":1798680420183}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('mn73hvcrrnt','d4662vfg423','r43qg6rrtnz','work','working',1,'4581e27ea7f409da03927b0a3bcf9794eaafb807f62fa90e70969ad21cef61e6',1798680420086,1798680420134,'handed_off',NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":null,"kind":"command","description":null,"command":"echo Look at this.","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798680420103,"end":1798680420128}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL),
('mwnzqqpz93s','d4662vfg423','m6v933rv27p','work','working',1,'bec8fc30bb2ed21fadb642373fbc61c342e9392ba69c2a7b7cf7ca86c9a3e9bf',1798680420086,NULL,NULL,NULL,'545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":null,"kind":"command","description":null,"command":"until [ -e \"$HOME/go\" ]; do sleep 0.05; done","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','null',NULL),
('wcxw6x968v3','d4662vfg423','b4wxhqkzktw','work','working',1,'0c6208209c282fd2bbce6699bf0d413352bb454273108953a19b96acf3cc0649',1798680420086,1798680420208,'blocked','Which one?','545104b7da467b31ec4217c6cb779dd3f773446d1a3d2161ac83bf47589472a1','null','{"name":"agent","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/m","fallback":[],"tools":["read","write","delegate"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"profile","maxTurns":"built-in","model":"profile"}}','{"spans":[],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}',NULL);
CREATE TABLE `verifications` ( `id` integer PRIMARY KEY NOT NULL, `card_id` text NOT NULL, `run_id` text NOT NULL, `kind` text NOT NULL, `by` text NOT NULL, `passed` integer NOT NULL, `at` integer NOT NULL, `text` text NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `verifications` VALUES
(1,'th2sq5vrwv4','nc4gpr9dzsb','owns','',1,1798680400555,''),
(2,'th2sq5vrwv4','nc4gpr9dzsb','check','test -e a.txt',1,1798680400566,''),
(3,'th2sq5vrwv4','r7vkjwmqdx3','review','reviewer',1,1798680400659,'Sound.'),
(4,'zzd9sjq8fjd','vdd5rppvp5n','output','',1,1798680401690,''),
(5,'znqwtt5948z','s74wjp5c5nk','output','',1,1798680401954,'');
CREATE TABLE `attachments` ( `id` text PRIMARY KEY NOT NULL, `card_id` text NOT NULL, `name` text NOT NULL, `path` text NOT NULL, `bytes` integer NOT NULL, `author` text NOT NULL, `at` integer NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `attachments` VALUES
('kzgq2qv7k3z','rn9jb7t9mdb','list.txt','/srv/muster/attachments/kzgq2qv7k3z/list.txt',3,'{"role":"owner","name":"owner"}',1798680401903);
CREATE TABLE `messages` ( `id` integer PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `from_id` text NOT NULL, `to_id` text NOT NULL, `wants_reply` integer NOT NULL, `at` integer NOT NULL, `delivered_at` integer, `artifact` text, `text` text NOT NULL, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`from_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`to_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `messages` VALUES
(1,'zzfjb25c6n6','r4jrrrxtpzx','znqwtt5948z',1,1798680401930,1798680401936,NULL,'Which port?'),
(2,'zzfjb25c6n6','znqwtt5948z','r4jrrrxtpzx',0,1798680401938,1798680401942,NULL,'8080');
CREATE TABLE `notes` ( `id` integer PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `card_id` text, `author` text NOT NULL, `at` integer NOT NULL, `text` text NOT NULL, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `notes` VALUES
(1,'zzfjb25c6n6',NULL,'{"role":"owner","name":"owner"}',1798680401912,'We use tabs.'),
(2,'zzfjb25c6n6','znqwtt5948z','{"role":"run","name":"s74wjp5c5nk"}',1798680401944,'The port is 8080.');
CREATE TABLE `imports` ( `swarm_id` text PRIMARY KEY NOT NULL, `source` text NOT NULL, `plan` text NOT NULL, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `imports` VALUES
('hkkhbmk435w','["/srv/project/todo.md",null]','{"title":"Move house","board":"default","workspace":"scratch","profile":"echo","phases":[{"name":"Tasks","mode":"sequential","cards":[{"key":"book-a-van","title":"Book a van","status":"done"},{"key":"pack","title":"Pack"}]}]}');
DELETE FROM sqlite_sequence;
INSERT INTO `sqlite_sequence` VALUES
('events',193);
CREATE UNIQUE INDEX `tokens_hash_unique` ON `tokens` (`hash`);
CREATE INDEX `pending_deliveries` ON `deliveries` (`webhook`,`next_at`) WHERE "deliveries"."next_at" is not null;
CREATE INDEX `firings_by_schedule` ON `firings` (`schedule`);
CREATE INDEX `awaited_looks` ON `need_watches` (`look_at`) WHERE "need_watches"."look_at" is not null;
CREATE INDEX `events_by_swarm` ON `events` (`swarm_id`);
CREATE INDEX `batches_by_parent` ON `batches` (`parent_id`);
CREATE INDEX `cards_by_swarm` ON `cards` (`swarm_id`,`position`);
CREATE INDEX `cards_by_phase` ON `cards` (`phase_id`,`position`);
CREATE UNIQUE INDEX `cards_by_key` ON `cards` (`swarm_id`,`key`) WHERE "cards"."parent_id" is null;
CREATE INDEX `children_by_parent` ON `cards` (`parent_id`,`position`) WHERE "cards"."parent_id" is not null;
CREATE UNIQUE INDEX `children_by_key` ON `cards` (`batch_id`,`key`) WHERE "cards"."batch_id" is not null;
CREATE INDEX `cards_by_agents` ON `cards` (`swarm_id`) WHERE "cards"."by_agent";
CREATE INDEX `dependents` ON `dependencies` (`after_id`);
CREATE INDEX `phases_by_swarm` ON `phases` (`swarm_id`,`position`);
CREATE INDEX `swarms_by_board` ON `swarms` (`loose`,`board`);
CREATE INDEX `holdups_by_swarm` ON `holdups` (`swarm_id`);
CREATE INDEX `feedback_by_card` ON `feedback` (`card_id`);
CREATE INDEX `model_requests_by_run` ON `model_requests` (`run_id`);
CREATE INDEX `model_requests_by_card` ON `model_requests` (`card_id`);
CREATE INDEX `model_requests_by_swarm` ON `model_requests` (`swarm_id`);
CREATE INDEX `runs_by_card` ON `runs` (`card_id`);
CREATE INDEX `runs_by_swarm` ON `runs` (`swarm_id`);
CREATE UNIQUE INDEX `one_live_run_per_card` ON `runs` (`card_id`) WHERE "runs"."outcome" is null;
CREATE UNIQUE INDEX `runs_by_token` ON `runs` (`token_hash`);
CREATE INDEX `verifications_by_card` ON `verifications` (`card_id`);
CREATE INDEX `attachments_by_card` ON `attachments` (`card_id`);
CREATE INDEX `messages_by_swarm` ON `messages` (`swarm_id`);
CREATE INDEX `messages_by_sender` ON `messages` (`from_id`);
CREATE INDEX `messages_by_recipient` ON `messages` (`to_id`);
CREATE INDEX `notes_by_swarm` ON `notes` (`swarm_id`);
CREATE INDEX `notes_by_card` ON `notes` (`card_id`);
CREATE INDEX `imports_by_source` ON `imports` (`source`);
