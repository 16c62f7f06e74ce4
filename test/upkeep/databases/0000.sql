-- Muster's database with only its first migration, dumped while the server ran. Never edit it.
CREATE TABLE "__drizzle_migrations" ( id SERIAL PRIMARY KEY, hash text NOT NULL, created_at numeric );
INSERT INTO `__drizzle_migrations` VALUES
(NULL,'e0ba0ca8b5cd36d84521b31e9f75ac7207eca17e9336ef859cc86773b2ba71dd',1798210438182);
CREATE TABLE `daily_spending` ( `name` text NOT NULL, `day` integer NOT NULL, `tokens` integer NOT NULL, `usd` real NOT NULL, PRIMARY KEY(`name`, `day`), FOREIGN KEY (`name`) REFERENCES `tokens`(`name`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `daily_spending` VALUES
('nightly',20812,330,0.00036);
CREATE TABLE `idempotency_keys` ( `caller` text NOT NULL, `key` text NOT NULL, `request_hash` text NOT NULL, `made_id` text NOT NULL, PRIMARY KEY(`caller`, `key`) );
INSERT INTO `idempotency_keys` VALUES
('agent:nightly','first','4f41e0dc7c72f04acdf7e546d5547d06ab35d024eca9226d54f6fba487769e22','x8bwzf6xsfz');
CREATE TABLE `tokens` ( `name` text PRIMARY KEY NOT NULL, `role` text NOT NULL, `hash` text NOT NULL, `boards` text NOT NULL, `profiles` text NOT NULL, `budget_tokens` integer, `budget_usd` real, `link_expires_at` integer, `created_at` integer NOT NULL, `revoked_at` integer );
INSERT INTO `tokens` VALUES
('nightly','agent','ad15a8792aae69e1d067ee2477674919cb2ce3a1b1dfad1fa0b1ccc181deb8be','null','null',NULL,5.0,NULL,1798226210084,NULL),
('gone','reviewer','de68ec6900bfa2a36cac3d72310978efa90ea8bef73509f9198e90f5abfcd27a','null','null',NULL,NULL,NULL,1798226210116,1798226210170);
CREATE TABLE `deliveries` ( `id` text PRIMARY KEY NOT NULL, `webhook` text NOT NULL, `notice` text NOT NULL, `state` text NOT NULL, `tries` integer NOT NULL, `error` text, `created_at` integer NOT NULL, `tried_at` integer, `next_at` integer );
INSERT INTO `deliveries` VALUES
('pv2n54wkvpr','chat','{"about":"swarm","title":"Failing","board":"ops","path":"/swarm?id=s298hcp9bmg","swarmId":"s298hcp9bmg","cardId":null,"occasion":"failed","text":"The swarm \"Failing\" failed: 1 queued, 1 failed. Card \"test -e mended\": The command exited with code 1."}','delivered',1,NULL,1798226213536,1798226213570,NULL),
('sfmpw5wfvgn','chat','{"about":"swarm","title":"Asking","board":"ops","path":"/swarm?id=j56rc3459rq&card=j5hvxf6zbqq","swarmId":"j56rc3459rq","cardId":"j5hvxf6zbqq","occasion":"needs_you","text":"The swarm \"Asking\" needs you. Card \"echo look\": It awaits your review. look"}','delivered',1,NULL,1798226213618,1798226213633,NULL),
('zjckcm2r8rd','chat','{"about":"swarm","title":"Asking","board":"ops","path":"/swarm?id=j56rc3459rq&card=f4s4wdkgrwh","swarmId":"j56rc3459rq","cardId":"f4s4wdkgrwh","occasion":"needs_you","text":"The swarm \"Asking\" needs you. Card \"ask\": Which région?"}','delivered',1,NULL,1798226213663,1798226213698,NULL);
CREATE TABLE `firings` ( `id` integer PRIMARY KEY NOT NULL, `schedule` text NOT NULL, `due_at` integer NOT NULL, `at` integer NOT NULL, `outcome` text NOT NULL, `swarm_id` text, `reason` text, FOREIGN KEY (`schedule`) REFERENCES `schedules`(`name`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE set null );
CREATE TABLE `need_watches` ( `swarm_id` text PRIMARY KEY NOT NULL, `told` text NOT NULL, `quiet_until` integer NOT NULL, `look_at` integer, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `need_watches` VALUES
('j56rc3459rq','["card f4s4wdkgrwh","card j5hvxf6zbqq"]',1798226513651,NULL),
('kj79z3cs29n','["gate hndkwxg4v8j"]',1798226513714,NULL);
CREATE TABLE `outbox_cursor` ( `event_id` integer NOT NULL );
INSERT INTO `outbox_cursor` VALUES
(100);
CREATE TABLE `saved_plans` ( `name` text PRIMARY KEY NOT NULL, `board` text NOT NULL, `title` text NOT NULL, `goal` text, `inputs` text NOT NULL, `saved_at` integer NOT NULL, `plan` text NOT NULL, FOREIGN KEY (`board`) REFERENCES `boards`(`name`) ON UPDATE cascade ON DELETE no action );
INSERT INTO `saved_plans` VALUES
('nightly','default','Nightly',NULL,'[]',1798226213839,'{"title":"Nightly","cards":[{"run":"true"}],"board":"default"}');
CREATE TABLE `schedules` ( `name` text PRIMARY KEY NOT NULL, `plan` text NOT NULL, `cron` text NOT NULL, `time_zone` text NOT NULL, `inputs` text NOT NULL, `overlap` text NOT NULL, `missed` text NOT NULL, `paused` integer NOT NULL, `next_at` integer, `reckoned_at` integer NOT NULL, FOREIGN KEY (`plan`) REFERENCES `saved_plans`(`name`) ON UPDATE no action ON DELETE no action );
INSERT INTO `schedules` VALUES
('every-night','nightly','0 3 * * *','UTC','{}','skip','run',1,NULL,1798226213898);
CREATE TABLE `events` ( `id` integer PRIMARY KEY AUTOINCREMENT NOT NULL, `at` integer NOT NULL, `type` text NOT NULL, `actor` text NOT NULL, `swarm_id` text, `card_id` text, `data` text NOT NULL );
INSERT INTO `events` VALUES
(1,1798226210022,'board.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"ops"}'),
(2,1798226210084,'token.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"nightly","role":"agent"}'),
(3,1798226210116,'token.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"gone","role":"reviewer"}'),
(4,1798226210170,'token.revoked','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"gone"}'),
(5,1798226210225,'swarm.created','{"role":"agent","name":"nightly"}','x8bwzf6xsfz',NULL,'{"title":"Delegating","board":"default","cards":1}'),
(6,1798226210225,'swarm.started','{"role":"agent","name":"nightly"}','x8bwzf6xsfz',NULL,'{}'),
(7,1798226210272,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz',NULL,'{"phaseId":"svh4g5njcf6","name":"Cards"}'),
(8,1798226210288,'card.started','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz','nfss6m5g3h4','{"key":"lead","status":"running","attempt":1,"step":"work"}'),
(9,1798226211459,'run.metered','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz','nfss6m5g3h4','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(10,1798226211488,'card.delegated','{"role":"run","name":"vjr8zt635ft"}','x8bwzf6xsfz','nfss6m5g3h4','{"key":"lead","batchId":"n7vkjz8qf6z","tasks":1}'),
(11,1798226211488,'card.created','{"role":"run","name":"vjr8zt635ft"}','x8bwzf6xsfz','tbjp73nrgqn','{"key":"task-1","status":"queued","parentId":"nfss6m5g3h4","phase":"Cards"}'),
(12,1798226211514,'card.started','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz','tbjp73nrgqn','{"key":"task-1","status":"running","attempt":1,"step":"work"}'),
(13,1798226211682,'run.metered','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz','nfss6m5g3h4','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(14,1798226211745,'run.staged','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz','nfss6m5g3h4','{"stage":"waiting"}'),
(15,1798226212147,'card.done','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz','tbjp73nrgqn','{"key":"task-1","status":"done"}'),
(16,1798226212148,'run.staged','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz','nfss6m5g3h4','{"stage":"working"}'),
(17,1798226212168,'run.metered','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz','nfss6m5g3h4','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(18,1798226212207,'card.done','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz','nfss6m5g3h4','{"key":"lead","status":"done"}'),
(19,1798226212208,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','x8bwzf6xsfz',NULL,'{"status":"done"}'),
(20,1798226212324,'swarm.created','{"role":"owner","name":"owner"}','zwhwnmf35hx',NULL,'{"title":"Grüße 日本語","board":"default","cards":1}'),
(21,1798226212324,'swarm.started','{"role":"owner","name":"owner"}','zwhwnmf35hx',NULL,'{}'),
(22,1798226212405,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx',NULL,'{"phaseId":"gh4gncgtnsk","name":"Cards"}'),
(23,1798226212406,'card.started','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx','fqd6kwgg5dn','{"key":"write","status":"running","attempt":1,"step":"work"}'),
(24,1798226212792,'run.staged','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx','fqd6kwgg5dn','{"stage":"working"}'),
(25,1798226212972,'run.staged','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx','fqd6kwgg5dn','{"stage":"checking"}'),
(26,1798226212972,'card.submitted','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx','fqd6kwgg5dn','{"key":"write","status":"running"}'),
(27,1798226213016,'card.verified','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx','fqd6kwgg5dn','{"key":"write","kind":"check","by":"test -s a.txt","passed":true}'),
(28,1798226213061,'run.staged','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx','fqd6kwgg5dn','{"stage":"merging"}'),
(29,1798226213061,'card.checked','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx','fqd6kwgg5dn','{"key":"write","status":"running"}'),
(30,1798226213270,'card.done','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx','fqd6kwgg5dn','{"key":"write","status":"done"}'),
(31,1798226213271,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','zwhwnmf35hx',NULL,'{"status":"done"}'),
(32,1798226213393,'swarm.merged','{"role":"owner","name":"owner"}','zwhwnmf35hx',NULL,'{"into":"main","pushed":false,"commit":"1950599249c69ae746b2b2c15f2f39123d3e4965"}'),
(33,1798226213410,'template.saved','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"greeting"}'),
(34,1798226213423,'card.commented','{"role":"owner","name":"owner"}','zwhwnmf35hx','fqd6kwgg5dn','{"key":"write"}'),
(35,1798226213464,'card.attached','{"role":"owner","name":"owner"}','zwhwnmf35hx','fqd6kwgg5dn','{"key":"write","attachmentId":"v52vm6hqq9s","name":"notes.txt"}'),
(36,1798226213475,'swarm.created','{"role":"owner","name":"owner"}','s298hcp9bmg',NULL,'{"title":"Failing","board":"ops","cards":2}'),
(37,1798226213475,'swarm.started','{"role":"owner","name":"owner"}','s298hcp9bmg',NULL,'{}'),
(38,1798226213478,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','s298hcp9bmg',NULL,'{"phaseId":"f7xg9gswvnm","name":"Cards"}'),
(39,1798226213478,'card.started','{"role":"dispatcher","name":"dispatcher"}','s298hcp9bmg','shtjmfwtrh4','{"key":"breaks","status":"running","attempt":1,"step":"work"}'),
(40,1798226213525,'card.failed','{"role":"dispatcher","name":"dispatcher"}','s298hcp9bmg','shtjmfwtrh4','{"key":"breaks","status":"failed","error":"The command exited with code 1."}'),
(41,1798226213526,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','s298hcp9bmg',NULL,'{"status":"failed"}'),
(42,1798226213540,'swarm.created','{"role":"owner","name":"owner"}','j56rc3459rq',NULL,'{"title":"Asking","board":"ops","cards":2}'),
(43,1798226213540,'swarm.started','{"role":"owner","name":"owner"}','j56rc3459rq',NULL,'{}'),
(44,1798226213546,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','j56rc3459rq',NULL,'{"phaseId":"k84m3f25p6x","name":"Work"}'),
(45,1798226213546,'card.started','{"role":"dispatcher","name":"dispatcher"}','j56rc3459rq','j5hvxf6zbqq','{"key":"reviewed","status":"running","attempt":1,"step":"work"}'),
(46,1798226213547,'card.started','{"role":"dispatcher","name":"dispatcher"}','j56rc3459rq','f4s4wdkgrwh','{"key":"ask","status":"running","attempt":1,"step":"work"}'),
(47,1798226213570,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"pv2n54wkvpr","webhook":"chat","state":"delivered","tries":1,"error":null}'),
(48,1798226213601,'card.in_review','{"role":"dispatcher","name":"dispatcher"}','j56rc3459rq','j5hvxf6zbqq','{"key":"reviewed","status":"review","detail":null}'),
(49,1798226213602,'run.metered','{"role":"dispatcher","name":"dispatcher"}','j56rc3459rq','f4s4wdkgrwh','{"model":"local/m","fallback":false,"inputTokens":100,"outputTokens":10,"cachedTokens":0}'),
(50,1798226213633,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"sfmpw5wfvgn","webhook":"chat","state":"delivered","tries":1,"error":null}'),
(51,1798226213645,'card.blocked','{"role":"dispatcher","name":"dispatcher"}','j56rc3459rq','f4s4wdkgrwh','{"key":"ask","status":"blocked","on":"answer","question":"Which région?"}'),
(52,1798226213646,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','j56rc3459rq',NULL,'{"status":"needs_you"}'),
(53,1798226213680,'swarm.created','{"role":"owner","name":"owner"}','kj79z3cs29n',NULL,'{"title":"Gated","board":"default","cards":2}'),
(54,1798226213680,'swarm.started','{"role":"owner","name":"owner"}','kj79z3cs29n',NULL,'{}'),
(55,1798226213686,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','kj79z3cs29n',NULL,'{"phaseId":"qtxzzdqsshh","name":"Build"}'),
(56,1798226213687,'card.started','{"role":"dispatcher","name":"dispatcher"}','kj79z3cs29n','d59g75z3w38','{"key":"build","status":"running","attempt":1,"step":"work"}'),
(57,1798226213698,'webhook.attempted','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"zjckcm2r8rd","webhook":"chat","state":"delivered","tries":1,"error":null}'),
(58,1798226213708,'card.done','{"role":"dispatcher","name":"dispatcher"}','kj79z3cs29n','d59g75z3w38','{"key":"build","status":"done"}'),
(59,1798226213709,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','kj79z3cs29n',NULL,'{"status":"needs_you"}'),
(60,1798226213732,'swarm.created','{"role":"owner","name":"owner"}','qtxmz62c5xv',NULL,'{"title":"Draft","board":"default","cards":1}'),
(61,1798226213748,'swarm.created','{"role":"owner","name":"owner"}','skxr447tpqn',NULL,'{"title":"Loose","board":"default","cards":1}'),
(62,1798226213748,'swarm.started','{"role":"owner","name":"owner"}','skxr447tpqn',NULL,'{}'),
(63,1798226213759,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','skxr447tpqn',NULL,'{"phaseId":"mqbmjjvvvrh","name":"Cards"}'),
(64,1798226213759,'card.started','{"role":"dispatcher","name":"dispatcher"}','skxr447tpqn','wm6vk8rrpp2','{"key":"wm6vk8rrpp2","status":"running","attempt":1,"step":"work"}'),
(65,1798226213823,'card.done','{"role":"dispatcher","name":"dispatcher"}','skxr447tpqn','wm6vk8rrpp2','{"key":"wm6vk8rrpp2","status":"done"}'),
(66,1798226213824,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','skxr447tpqn',NULL,'{"status":"done"}'),
(67,1798226213839,'plan.saved','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"nightly","board":"default"}'),
(68,1798226213858,'schedule.saved','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"every-night","plan":"nightly","cron":"0 3 * * *","timeZone":"UTC","paused":false}'),
(69,1798226213898,'schedule.saved','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"every-night","plan":"nightly","cron":"0 3 * * *","timeZone":"UTC","paused":true}'),
(70,1798226213949,'board.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"name":"experiments"}'),
(71,1798226213949,'experiment.created','{"role":"owner","name":"owner"}',NULL,NULL,'{"id":"cvnmh3bpk9g","title":"Two ways","board":"experiments"}'),
(72,1798226213997,'swarm.created','{"role":"experiment","name":"cvnmh3bpk9g"}','pd52wxf3fcg',NULL,'{"title":"one on task-1, trial 1","board":"experiments","cards":1}'),
(73,1798226213997,'swarm.started','{"role":"experiment","name":"cvnmh3bpk9g"}','pd52wxf3fcg',NULL,'{}'),
(74,1798226213997,'experiment.changed','{"role":"experiment","name":"cvnmh3bpk9g"}',NULL,NULL,'{"id":"cvnmh3bpk9g","status":"running","board":"experiments"}'),
(75,1798226213998,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','pd52wxf3fcg',NULL,'{"phaseId":"vd2cx6rzzzc","name":"Cards"}'),
(76,1798226213999,'card.started','{"role":"dispatcher","name":"dispatcher"}','pd52wxf3fcg','vsttb3jmwpz','{"key":"work","status":"running","attempt":1,"step":"work"}'),
(77,1798226214039,'card.done','{"role":"dispatcher","name":"dispatcher"}','pd52wxf3fcg','vsttb3jmwpz','{"key":"work","status":"done"}'),
(78,1798226214039,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','pd52wxf3fcg',NULL,'{"status":"done"}'),
(79,1798226214071,'swarm.created','{"role":"experiment","name":"cvnmh3bpk9g"}','bw94d2b9qm3',NULL,'{"title":"Judge one on task-1, trial 1","board":"experiments","cards":1}'),
(80,1798226214071,'swarm.started','{"role":"experiment","name":"cvnmh3bpk9g"}','bw94d2b9qm3',NULL,'{}'),
(81,1798226214071,'experiment.changed','{"role":"experiment","name":"cvnmh3bpk9g"}',NULL,NULL,'{"id":"cvnmh3bpk9g","status":"running","board":"experiments"}'),
(82,1798226214073,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','bw94d2b9qm3',NULL,'{"phaseId":"dhqh82ztztn","name":"Phase 1"}'),
(83,1798226214073,'card.started','{"role":"dispatcher","name":"dispatcher"}','bw94d2b9qm3','xrn9q7ztmz7','{"key":"card-1","status":"running","attempt":1,"step":"work"}'),
(84,1798226214120,'card.done','{"role":"dispatcher","name":"dispatcher"}','bw94d2b9qm3','xrn9q7ztmz7','{"key":"card-1","status":"done"}'),
(85,1798226214121,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','bw94d2b9qm3',NULL,'{"status":"done"}'),
(86,1798226214144,'experiment.changed','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"cvnmh3bpk9g","status":"running","board":"experiments"}'),
(87,1798226214158,'swarm.created','{"role":"experiment","name":"cvnmh3bpk9g"}','gqpxz6qvjdx',NULL,'{"title":"two on task-1, trial 1","board":"experiments","cards":1}'),
(88,1798226214158,'swarm.started','{"role":"experiment","name":"cvnmh3bpk9g"}','gqpxz6qvjdx',NULL,'{}'),
(89,1798226214158,'experiment.changed','{"role":"experiment","name":"cvnmh3bpk9g"}',NULL,NULL,'{"id":"cvnmh3bpk9g","status":"running","board":"experiments"}'),
(90,1798226214160,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','gqpxz6qvjdx',NULL,'{"phaseId":"j5wvm9tnf6k","name":"Cards"}'),
(91,1798226214160,'card.started','{"role":"dispatcher","name":"dispatcher"}','gqpxz6qvjdx','kfpcvjjwmfn','{"key":"work","status":"running","attempt":1,"step":"work"}'),
(92,1798226214200,'card.done','{"role":"dispatcher","name":"dispatcher"}','gqpxz6qvjdx','kfpcvjjwmfn','{"key":"work","status":"done"}'),
(93,1798226214203,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','gqpxz6qvjdx',NULL,'{"status":"done"}'),
(94,1798226214214,'swarm.created','{"role":"experiment","name":"cvnmh3bpk9g"}','dvgwdsmvv7r',NULL,'{"title":"Judge two on task-1, trial 1","board":"experiments","cards":1}'),
(95,1798226214214,'swarm.started','{"role":"experiment","name":"cvnmh3bpk9g"}','dvgwdsmvv7r',NULL,'{}'),
(96,1798226214214,'experiment.changed','{"role":"experiment","name":"cvnmh3bpk9g"}',NULL,NULL,'{"id":"cvnmh3bpk9g","status":"running","board":"experiments"}'),
(97,1798226214219,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','dvgwdsmvv7r',NULL,'{"phaseId":"r7f7qg6k4bj","name":"Phase 1"}'),
(98,1798226214219,'card.started','{"role":"dispatcher","name":"dispatcher"}','dvgwdsmvv7r','fc6x42jqzqg','{"key":"card-1","status":"running","attempt":1,"step":"work"}'),
(99,1798226214245,'card.done','{"role":"dispatcher","name":"dispatcher"}','dvgwdsmvv7r','fc6x42jqzqg','{"key":"card-1","status":"done"}'),
(100,1798226214245,'swarm.settled','{"role":"dispatcher","name":"dispatcher"}','dvgwdsmvv7r',NULL,'{"status":"done"}'),
(101,1798226214264,'experiment.changed','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"cvnmh3bpk9g","status":"running","board":"experiments"}'),
(102,1798226214273,'experiment.changed','{"role":"dispatcher","name":"dispatcher"}',NULL,NULL,'{"id":"cvnmh3bpk9g","status":"done","board":"experiments"}'),
(103,1798226214410,'swarm.created','{"role":"owner","name":"owner"}','t597gf59zh8',NULL,'{"title":"Talking","board":"default","cards":2}'),
(104,1798226214410,'swarm.started','{"role":"owner","name":"owner"}','t597gf59zh8',NULL,'{}'),
(105,1798226214411,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','t597gf59zh8',NULL,'{"phaseId":"btb34mfpfnc","name":"Cards"}'),
(106,1798226214437,'card.started','{"role":"dispatcher","name":"dispatcher"}','t597gf59zh8','vzzxfpk77xb','{"key":"left","status":"running","attempt":1,"step":"work"}'),
(107,1798226214460,'message.sent','{"role":"run","name":"tpr8mb9h6wq"}','t597gf59zh8','vzzxfpk77xb','{"key":"left","messageId":1,"to":"right","toId":"pwwj87ntxdk"}'),
(108,1798226214474,'note.added','{"role":"owner","name":"owner"}','t597gf59zh8',NULL,'{"noteId":1}'),
(109,1798226214490,'swarm.created','{"role":"owner","name":"owner"}','v6wq4nqcdzq',NULL,'{"title":"Running","board":"default","cards":1}'),
(110,1798226214490,'swarm.started','{"role":"owner","name":"owner"}','v6wq4nqcdzq',NULL,'{}'),
(111,1798226214492,'phase.opened','{"role":"dispatcher","name":"dispatcher"}','v6wq4nqcdzq',NULL,'{"phaseId":"pjfrrhfzmjq","name":"Cards"}'),
(112,1798226214492,'card.started','{"role":"dispatcher","name":"dispatcher"}','v6wq4nqcdzq','vh7sgwxrkzw','{"key":"live","status":"running","attempt":1,"step":"work"}');
CREATE TABLE `experiments` ( `id` text PRIMARY KEY NOT NULL, `hash` text NOT NULL, `status` text NOT NULL, `swarm_id` text, `policy_id` text NOT NULL, `created_at` integer NOT NULL, `title` text NOT NULL, `error` text, `design` text NOT NULL, FOREIGN KEY (`policy_id`) REFERENCES `policies`(`id`) ON UPDATE no action ON DELETE no action );
INSERT INTO `experiments` VALUES
('cvnmh3bpk9g','62f52a748555a785116332d4d5ca37c9afb424d4b040d543888f1ea6063383a4','done',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c',1798226213949,'Two ways',NULL,'{"measure":"time","trials":1,"timeout":3600,"cancellation":false,"tasks":[{"name":"task-1","setup":null,"check":"true"}],"variants":[{"name":"one","single":true,"plans":[{"goal":"Help.","cards":[{"key":"work","title":"Reach the goal"}],"profile":"echo","workspace":"dir","budget":{"tokens":5000000}}]},{"name":"two","single":true,"plans":[{"goal":"Help.","cards":[{"key":"work","title":"Reach the goal"}],"profile":"echo","workspace":"dir","budget":{"tokens":5000000}}]}],"warnings":[]}');
CREATE TABLE `judge_files` ( `experiment_id` text NOT NULL, `task` integer NOT NULL, `path` text NOT NULL, `mode` integer NOT NULL, `content` blob NOT NULL, PRIMARY KEY(`experiment_id`, `task`, `path`), FOREIGN KEY (`experiment_id`) REFERENCES `experiments`(`id`) ON UPDATE no action ON DELETE cascade );
CREATE TABLE `trials` ( `experiment_id` text NOT NULL, `position` integer NOT NULL, `trial` text NOT NULL, PRIMARY KEY(`experiment_id`, `position`), FOREIGN KEY (`experiment_id`) REFERENCES `experiments`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `trials` VALUES
('cvnmh3bpk9g',0,'{"variant":"one","task":"task-1","round":1,"swarmId":"pd52wxf3fcg","ended":"done","success":true,"seconds":0.042,"turns":null,"tokens":null,"usd":null,"promptReuse":null,"overlap":null,"peakMemoryBytes":null,"fallbacks":0,"cancelledCleanly":null,"conditions":"6999736640fa"}'),
('cvnmh3bpk9g',1,'{"variant":"two","task":"task-1","round":1,"swarmId":"gqpxz6qvjdx","ended":"done","success":true,"seconds":0.045,"turns":null,"tokens":null,"usd":null,"promptReuse":null,"overlap":null,"peakMemoryBytes":null,"fallbacks":0,"cancelledCleanly":null,"conditions":"6999736640fa"}');
CREATE TABLE `batches` ( `id` text PRIMARY KEY NOT NULL, `parent_id` text NOT NULL, `run_id` text NOT NULL, `title` text NOT NULL, `mode` text NOT NULL, `hash` text NOT NULL, `created_at` integer NOT NULL, FOREIGN KEY (`parent_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `batches` VALUES
('n7vkjz8qf6z','nfss6m5g3h4','vjr8zt635ft','helper','parallel','85127eb852c7a423b41045e34aed8605e33f2227abd18e1184132f87777e586b',1798226211488);
CREATE TABLE `boards` ( `name` text PRIMARY KEY NOT NULL, `dir` text, `profile` text, `created_at` integer NOT NULL );
INSERT INTO `boards` VALUES
('default',NULL,NULL,0),
('ops',NULL,NULL,1798226210022),
('experiments',NULL,NULL,1798226213949);
CREATE TABLE `cards` ( `id` text PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `phase_id` text NOT NULL, `parent_id` text, `batch_id` text, `depth` integer NOT NULL, `sequence` text, `inherited` text, `by_agent` integer NOT NULL, `position` integer NOT NULL, `key` text NOT NULL, `status` text NOT NULL, `step` text NOT NULL, `rounds` integer NOT NULL, `conflict` text, `priority` integer NOT NULL, `failures` integer NOT NULL, `forgiven` integer NOT NULL, `interruptions` integer NOT NULL, `deferrals` integer NOT NULL, `deferred_since` integer, `not_before` integer, `surplus` integer NOT NULL, `blocked_on` text, `budget_tokens` integer, `budget_usd` real, `profile` text, `model` text, `estimate` real, `expected` real NOT NULL, `basis` text NOT NULL, `max_attempts` integer, `timeout` real, `review` text, `max_rounds` integer, `owns` text, `peers` text, `created_at` integer NOT NULL, `ended_at` integer, `title` text NOT NULL, `detail` text, `check` text, `output` text, `command` text, `prompt` text, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`phase_id`) REFERENCES `phases`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`parent_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`batch_id`) REFERENCES `batches`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `cards` VALUES
('nfss6m5g3h4','x8bwzf6xsfz','svh4g5njcf6',NULL,NULL,0,NULL,'null',0,0,'lead','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'agent',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226210225,1798226212207,'lead',NULL,NULL,'null',NULL,'lead'),
('tbjp73nrgqn','x8bwzf6xsfz','svh4g5njcf6','nfss6m5g3h4','n7vkjz8qf6z',1,NULL,'null',1,1,'task-1','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'echo',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226211488,1798226212147,'helper',NULL,NULL,'null',NULL,'helper'),
('fqd6kwgg5dn','zwhwnmf35hx','gh4gncgtnsk',NULL,NULL,0,NULL,'null',0,0,'write','done','merge',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226212324,1798226213270,'echo hi > a.txt; echo ''{"summary":"It is written.","artifacts":["a.txt"]}'' > "$MUSTER_HANDOFF"',NULL,'test -s a.txt','null','echo hi > a.txt; echo ''{"summary":"It is written.","artifacts":["a.txt"]}'' > "$MUSTER_HANDOFF"',NULL),
('shtjmfwtrh4','s298hcp9bmg','f7xg9gswvnm',NULL,NULL,0,NULL,'null',0,0,'breaks','failed','work',0,NULL,0,1,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226213475,1798226213525,'test -e mended','The command exited with code 1.',NULL,'null','test -e mended',NULL),
('qv99nzr3d73','s298hcp9bmg','f7xg9gswvnm',NULL,NULL,0,NULL,'null',0,1,'stranded','queued','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226213475,NULL,'true',NULL,NULL,'null','true',NULL),
('f4s4wdkgrwh','j56rc3459rq','k84m3f25p6x',NULL,NULL,0,NULL,'null',0,0,'ask','blocked','work',0,NULL,0,0,0,0,0,NULL,NULL,0,'answer',NULL,NULL,'agent',NULL,NULL,1.919,'profile',NULL,NULL,'null',NULL,'null','null',1798226213540,NULL,'ask','Which région?',NULL,'null',NULL,'ask'),
('j5hvxf6zbqq','j56rc3459rq','k84m3f25p6x',NULL,NULL,0,NULL,'null',0,1,'reviewed','review','review',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'true',NULL,'null','null',1798226213540,NULL,'echo look',NULL,NULL,'null','echo look',NULL),
('d59g75z3w38','kj79z3cs29n','qtxzzdqsshh',NULL,NULL,0,NULL,'null',0,0,'build','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226213680,1798226213708,'echo built',NULL,NULL,'null','echo built',NULL),
('qwst2896z7w','kj79z3cs29n','hndkwxg4v8j',NULL,NULL,0,NULL,'null',0,1,'ship','queued','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226213680,NULL,'echo shipped',NULL,NULL,'null','echo shipped',NULL),
('g29gtjc4rrs','qtxmz62c5xv','kdr3b9dcf2x',NULL,NULL,0,NULL,'null',0,0,'later','draft','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226213732,NULL,'true',NULL,NULL,'null','true',NULL),
('wm6vk8rrpp2','skxr447tpqn','mqbmjjvvvrh',NULL,NULL,0,NULL,'null',0,0,'wm6vk8rrpp2','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226213748,1798226213823,'Loose',NULL,NULL,'null','echo loose',NULL),
('vsttb3jmwpz','pd52wxf3fcg','vd2cx6rzzzc',NULL,NULL,0,NULL,'null',0,0,'work','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'echo',NULL,NULL,0.633,'profile',NULL,NULL,'null',NULL,'null','null',1798226213997,1798226214039,'Reach the goal',NULL,NULL,'null',NULL,NULL),
('xrn9q7ztmz7','bw94d2b9qm3','dhqh82ztztn',NULL,NULL,0,NULL,'null',0,0,'card-1','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,3600.0,'null',NULL,'null','null',1798226214071,1798226214120,'Judge one on task-1, trial 1',NULL,NULL,'null','true',NULL),
('kfpcvjjwmfn','gqpxz6qvjdx','j5wvm9tnf6k',NULL,NULL,0,NULL,'null',0,0,'work','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'echo',NULL,NULL,0.3365,'profile',NULL,NULL,'null',NULL,'null','null',1798226214158,1798226214200,'Reach the goal',NULL,NULL,'null',NULL,NULL),
('fc6x42jqzqg','dvgwdsmvv7r','r7f7qg6k4bj',NULL,NULL,0,NULL,'null',0,0,'card-1','done','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,3600.0,'null',NULL,'null','null',1798226214214,1798226214245,'Judge two on task-1, trial 1',NULL,NULL,'null','true',NULL),
('vzzxfpk77xb','t597gf59zh8','btb34mfpfnc',NULL,NULL,0,NULL,'null',0,0,'left','running','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'remote',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','["right"]',1798226214410,NULL,'Speak.',NULL,NULL,'null',NULL,'Speak.'),
('pwwj87ntxdk','t597gf59zh8','btb34mfpfnc',NULL,NULL,0,NULL,'null',0,1,'right','queued','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,'remote',NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226214410,NULL,'Listen.',NULL,NULL,'null',NULL,'Listen.'),
('vh7sgwxrkzw','v6wq4nqcdzq','pjfrrhfzmjq',NULL,NULL,0,NULL,'null',0,0,'live','running','work',0,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,60.0,'guess',NULL,NULL,'null',NULL,'null','null',1798226214490,NULL,'sleep 1',NULL,NULL,'null','sleep 1',NULL);
CREATE TABLE `dependencies` ( `card_id` text NOT NULL, `after_id` text NOT NULL, PRIMARY KEY(`card_id`, `after_id`), FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`after_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE no action );
INSERT INTO `dependencies` VALUES
('qv99nzr3d73','shtjmfwtrh4');
CREATE TABLE `phases` ( `id` text PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `position` integer NOT NULL, `name` text NOT NULL, `mode` text NOT NULL, `workers` integer, `need` integer, `barrier` integer NOT NULL, `approve` integer NOT NULL, `on_failure` text NOT NULL, `approved_at` integer, `opened_at` integer, `satisfied_at` integer, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `phases` VALUES
('svh4g5njcf6','x8bwzf6xsfz',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798226210272,NULL),
('gh4gncgtnsk','zwhwnmf35hx',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798226212405,NULL),
('f7xg9gswvnm','s298hcp9bmg',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798226213478,NULL),
('k84m3f25p6x','j56rc3459rq',0,'Work','parallel',NULL,NULL,1,0,'stop',NULL,1798226213546,NULL),
('qtxzzdqsshh','kj79z3cs29n',0,'Build','parallel',NULL,NULL,1,0,'stop',NULL,1798226213686,NULL),
('hndkwxg4v8j','kj79z3cs29n',1,'Ship','sequential',NULL,NULL,1,1,'stop',NULL,NULL,NULL),
('kdr3b9dcf2x','qtxmz62c5xv',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,NULL,NULL),
('mqbmjjvvvrh','skxr447tpqn',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798226213759,NULL),
('vd2cx6rzzzc','pd52wxf3fcg',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798226213998,NULL),
('dhqh82ztztn','bw94d2b9qm3',0,'Phase 1','parallel',NULL,NULL,1,0,'continue',NULL,1798226214073,NULL),
('j5wvm9tnf6k','gqpxz6qvjdx',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798226214160,NULL),
('r7f7qg6k4bj','dvgwdsmvv7r',0,'Phase 1','parallel',NULL,NULL,1,0,'continue',NULL,1798226214219,NULL),
('btb34mfpfnc','t597gf59zh8',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798226214411,NULL),
('pjfrrhfzmjq','v6wq4nqcdzq',0,'Cards','parallel',NULL,NULL,1,0,'stop',NULL,1798226214492,NULL);
CREATE TABLE `policies` ( `id` text PRIMARY KEY NOT NULL, `policy` text NOT NULL );
INSERT INTO `policies` VALUES
('fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"profiles":[{"name":"agent","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/m","fallback":[],"tools":["delegate"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"profile","maxTurns":"built-in","model":"profile"}},{"name":"echo","kind":"command","description":null,"command":"echo helped","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}},{"name":"remote","kind":"external","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":60,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","lease":"built-in"}}],"checks":{},"delegation":{"sequential":false,"model":null,"fallback":null,"maxDepth":2,"maxBatch":50,"maxCards":500}}');
CREATE TABLE `swarms` ( `id` text PRIMARY KEY NOT NULL, `board` text NOT NULL, `title` text NOT NULL, `goal` text, `status` text NOT NULL, `loose` integer NOT NULL, `dir` text, `workspace` text, `base` text, `setup` text, `copy` text NOT NULL, `repository` text, `topology` text NOT NULL, `profile` text, `workers` integer, `sequential` text, `budget_tokens` integer, `budget_usd` real, `policy_id` text, `created_by` text NOT NULL, `inputs` text NOT NULL, `warnings` text NOT NULL, `created_at` integer NOT NULL, `started_at` integer, `settled_at` integer, FOREIGN KEY (`board`) REFERENCES `boards`(`name`) ON UPDATE cascade ON DELETE no action, FOREIGN KEY (`policy_id`) REFERENCES `policies`(`id`) ON UPDATE no action ON DELETE no action );
INSERT INTO `swarms` VALUES
('x8bwzf6xsfz','default','Delegating',NULL,'done',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"agent","name":"nightly"}','{}','[]',1798226210225,1798226210225,1798226212208),
('zwhwnmf35hx','default','Grüße 日本語',NULL,'done',0,'/srv/project/my project','worktree',NULL,NULL,'[]','{"root":"/srv/project/my project","prefix":"","commit":"37784ea82b17bf295c0e4e023ca32cdcf269c99b","branch":"main","anonymous":true}','centralized','agent',NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"owner","name":"owner"}','{}','[]',1798226212324,1798226212324,1798226213271),
('s298hcp9bmg','ops','Failing',NULL,'failed',0,'/srv/project','dir',NULL,NULL,'[]','null','centralized','agent',NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"owner","name":"owner"}','{}','[]',1798226213475,1798226213475,1798226213526),
('j56rc3459rq','ops','Asking',NULL,'needs_you',0,'/srv/project','dir',NULL,NULL,'[]','null','centralized','agent',NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"owner","name":"owner"}','{}','[]',1798226213540,1798226213540,1798226213646),
('kj79z3cs29n','default','Gated',NULL,'needs_you',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"owner","name":"owner"}','{}','[]',1798226213680,1798226213680,1798226213709),
('qtxmz62c5xv','default','Draft',NULL,'draft',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,NULL,'{"role":"owner","name":"owner"}','{}','[]',1798226213732,NULL,NULL),
('skxr447tpqn','default','Loose',NULL,'done',1,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"owner","name":"owner"}','{}','[]',1798226213748,1798226213748,1798226213824),
('pd52wxf3fcg','experiments','one on task-1, trial 1','Help.','done',0,'/srv/muster/experiments/cvnmh3bpk9g/bqbkj422bvk','dir',NULL,NULL,'[]','null','centralized','echo',NULL,'null',5000000,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"experiment","name":"cvnmh3bpk9g"}','{}','[]',1798226213997,1798226213997,1798226214039),
('bw94d2b9qm3','experiments','Judge one on task-1, trial 1',NULL,'done',1,'/srv/muster/experiments/cvnmh3bpk9g/bqbkj422bvk','dir',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"experiment","name":"cvnmh3bpk9g"}','{}','[]',1798226214071,1798226214071,1798226214121),
('gqpxz6qvjdx','experiments','two on task-1, trial 1','Help.','done',0,'/srv/muster/experiments/cvnmh3bpk9g/kt8bhvnq7g2','dir',NULL,NULL,'[]','null','centralized','echo',NULL,'null',5000000,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"experiment","name":"cvnmh3bpk9g"}','{}','[]',1798226214158,1798226214158,1798226214203),
('dvgwdsmvv7r','experiments','Judge two on task-1, trial 1',NULL,'done',1,'/srv/muster/experiments/cvnmh3bpk9g/kt8bhvnq7g2','dir',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"experiment","name":"cvnmh3bpk9g"}','{}','[]',1798226214214,1798226214214,1798226214245),
('t597gf59zh8','default','Talking',NULL,'running',0,NULL,'scratch',NULL,NULL,'[]','null','hybrid','remote',NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"owner","name":"owner"}','{}','["No final card verifies the whole of this hybrid swarm. Add one that comes after left and right."]',1798226214410,1798226214410,NULL),
('v6wq4nqcdzq','default','Running',NULL,'running',0,NULL,'scratch',NULL,NULL,'[]','null','centralized',NULL,NULL,'null',NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','{"role":"owner","name":"owner"}','{}','[]',1798226214490,1798226214490,NULL);
CREATE TABLE `holdups` ( `id` integer PRIMARY KEY NOT NULL, `swarm_id` text, `subject` text NOT NULL, `cause` text, `at` integer NOT NULL );
INSERT INTO `holdups` VALUES
(1,'t597gf59zh8','btb34mfpfnc/remote','claim',1798226214412);
CREATE TABLE `plannings` ( `card_id` text PRIMARY KEY NOT NULL, `goal` text NOT NULL, `draft_id` text, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
CREATE TABLE `templates` ( `name` text PRIMARY KEY NOT NULL, `description` text NOT NULL, `plan` text NOT NULL );
INSERT INTO `templates` VALUES
('greeting','Grüße 日本語','{"title":"Grüße 日本語","workspace":"worktree","profile":"agent","phases":[{"name":"Cards","cards":[{"key":"write","run":"echo hi > a.txt; echo ''{\"summary\":\"It is written.\",\"artifacts\":[\"a.txt\"]}'' > \"$MUSTER_HANDOFF\"","check":"test -s a.txt"}]}]}');
CREATE TABLE `commits` ( `card_id` text PRIMARY KEY NOT NULL, `base` text NOT NULL, `head` text NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `commits` VALUES
('fqd6kwgg5dn','37784ea82b17bf295c0e4e023ca32cdcf269c99b','1950599249c69ae746b2b2c15f2f39123d3e4965');
CREATE TABLE `failure_streaks` ( `profile` text PRIMARY KEY NOT NULL, `cards` integer NOT NULL, `error` text NOT NULL );
CREATE TABLE `feedback` ( `id` integer PRIMARY KEY NOT NULL, `card_id` text NOT NULL, `actor` text NOT NULL, `comment` integer NOT NULL, `during_run_id` text, `text` text NOT NULL, `at` integer NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `feedback` VALUES
(1,'fqd6kwgg5dn','{"role":"owner","name":"owner"}',1,NULL,'It''s fine.',1798226213423);
CREATE TABLE `handoffs` ( `card_id` text PRIMARY KEY NOT NULL, `summary` text NOT NULL, `data` text NOT NULL, `artifacts` text NOT NULL, `verified_by` text NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `handoffs` VALUES
('tbjp73nrgqn','helped','null','[]','[]'),
('nfss6m5g3h4','Led.','{"score":3}','[]','[]'),
('fqd6kwgg5dn','It is written.','null','["/srv/muster/runs/sssv4g47zwq/artifacts/a.txt"]','["check"]'),
('j5hvxf6zbqq','look','null','[]','[]'),
('d59g75z3w38','built','null','[]','[]'),
('wm6vk8rrpp2','loose','null','[]','[]'),
('vsttb3jmwpz','helped','null','[]','[]'),
('xrn9q7ztmz7','','null','[]','[]'),
('kfpcvjjwmfn','helped','null','[]','[]'),
('fc6x42jqzqg','','null','[]','[]');
CREATE TABLE `history` ( `subject` text PRIMARY KEY NOT NULL, `samples` text NOT NULL );
INSERT INTO `history` VALUES
('6cf4a55b000e60730e331c583adf47431fa8f5e3c0a2c93e6b11ecade3c8baa6','[{"seconds":0.633,"usd":null}]'),
('profile echo','[{"seconds":0.633,"usd":null},{"seconds":0.04,"usd":null},{"seconds":0.04,"usd":null}]'),
('45e6468512bd72fb9ca99509c82927e92f06d58c9dadbf523e4eb199449f785f','[{"seconds":1.919,"usd":0.00036}]'),
('profile agent','[{"seconds":1.919,"usd":0.00036}]'),
('59ef4848de61a49e2454854f994a31342de0111818f69a22c17bb3af4c9ccf8e','[{"seconds":0.864,"usd":null}]'),
('d1e785ebf610902a353f45a21aba49d5ea0f336db9d1154b460cd7383b95a00e','[{"seconds":0.021,"usd":null}]'),
('e12d7da6cda12a460f46c64f0f700021276ab4b7f7a2ca92d5871c28bfac6460','[{"seconds":0.064,"usd":null}]'),
('64e6a8edc27729e6e9e7d06da96a07650d995aa09a4ff4b0f1297f26bde4b9a4','[{"seconds":0.04,"usd":null}]'),
('eaa2d47497eb216ea3551457bec9fe2e6ed05f8d620578a087338aed836a67eb','[{"seconds":0.047,"usd":null}]'),
('d277b2e2117e9e6d03de857c5bc189b1a4e6a0c43b222cf8c8b90e6d33e28c9f','[{"seconds":0.04,"usd":null}]'),
('61f80ebf4dc23220a1097f09a6898daa9da8936b56d82eab78715dcecfddb470','[{"seconds":0.026,"usd":null}]');
CREATE TABLE `model_requests` ( `id` integer PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `card_id` text NOT NULL, `run_id` text NOT NULL, `model` text NOT NULL, `url` text, `fallback` integer NOT NULL, `estimated` integer NOT NULL, `input_tokens` integer NOT NULL, `output_tokens` integer NOT NULL, `cached_tokens` integer NOT NULL, `usd` real, `started_at` integer NOT NULL, `ended_at` integer NOT NULL, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `model_requests` VALUES
(1,'x8bwzf6xsfz','nfss6m5g3h4','vjr8zt635ft','local/m','http://127.0.0.1:33507/v1',0,0,100,10,0,0.00012,1798226211294,1798226211459),
(2,'x8bwzf6xsfz','nfss6m5g3h4','vjr8zt635ft','local/m','http://127.0.0.1:33507/v1',0,0,100,10,0,0.00012,1798226211576,1798226211681),
(3,'x8bwzf6xsfz','nfss6m5g3h4','vjr8zt635ft','local/m','http://127.0.0.1:33507/v1',0,0,100,10,0,0.00012,1798226212158,1798226212168),
(4,'j56rc3459rq','f4s4wdkgrwh','prqw2wvnwqc','local/m','http://127.0.0.1:33507/v1',0,0,100,10,0,0.00012,1798226213582,1798226213596);
CREATE TABLE `permissions` ( `card_id` text NOT NULL, `action` text NOT NULL, `allowed` integer NOT NULL, PRIMARY KEY(`card_id`, `action`), FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
CREATE TABLE `runs` ( `id` text PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `card_id` text NOT NULL, `purpose` text NOT NULL, `stage` text NOT NULL, `attempt` integer NOT NULL, `token_hash` text NOT NULL, `started_at` integer NOT NULL, `ended_at` integer, `outcome` text, `detail` text, `policy_id` text NOT NULL, `awaits` text, `profile` text NOT NULL, `ledger` text, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`policy_id`) REFERENCES `policies`(`id`) ON UPDATE no action ON DELETE no action );
INSERT INTO `runs` VALUES
('vjr8zt635ft','x8bwzf6xsfz','nfss6m5g3h4','work','working',1,'1f0f8a5b4310431a9b28dfbf483f0bb60958d0062edcc9e050d080ac0fb53ea0',1798226210288,1798226212207,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":"agent","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/m","fallback":[],"tools":["delegate"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"profile","maxTurns":"built-in","model":"profile"}}','{"spans":[{"kind":"children","start":1798226211744,"end":1798226212154}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('kdwvb97qhpq','x8bwzf6xsfz','tbjp73nrgqn','work','working',1,'fb0da4f7b938876e59f6865661f600ea840caa8642bb4b918368a7f0bb207fc3',1798226211514,1798226212147,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":"echo","kind":"command","description":null,"command":"echo helped","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}}','{"spans":[{"kind":"tool","start":1798226211615,"end":1798226212145}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('sssv4g47zwq','zwhwnmf35hx','fqd6kwgg5dn','work','merging',1,'3a1f73753a9cfb99eb26c8c690653202605393bbe948b1939ddfd7e72df5948b',1798226212406,1798226213270,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":null,"kind":"command","description":null,"command":"echo hi > a.txt; echo ''{\"summary\":\"It is written.\",\"artifacts\":[\"a.txt\"]}'' > \"$MUSTER_HANDOFF\"","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":"test -s a.txt","budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card","check":"card"}}','{"spans":[{"kind":"tool","start":1798226212806,"end":1798226212819},{"kind":"check","start":1798226213012,"end":1798226213016},{"kind":"merge_queue","start":1798226213110,"end":1798226213110}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('jkhgj8nftj3','s298hcp9bmg','shtjmfwtrh4','work','working',1,'a7f678b7c05278722fe01a8a11cb56d5b75074b010c8e047434a8e5887971b53',1798226213478,1798226213525,'failed','The command exited with code 1.','fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":null,"kind":"command","description":null,"command":"test -e mended","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798226213484,"end":1798226213525}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('gkh5tsn5k9j','j56rc3459rq','j5hvxf6zbqq','work','working',1,'8d054ee1a3f641b6a1184027318b12a90f93441d78b732ea52ef775ddc477e2d',1798226213546,1798226213601,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":null,"kind":"command","description":null,"command":"echo look","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798226213573,"end":1798226213588}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('prqw2wvnwqc','j56rc3459rq','f4s4wdkgrwh','work','working',1,'3ab817032c51334713b7da9a7ce0093952d31fca0da67a325a900c50c362f1d1',1798226213547,1798226213645,'blocked','Which région?','fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":"agent","kind":"model","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":"local/m","fallback":[],"tools":["delegate"],"prompt":null,"constraints":null,"maxTurns":40,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":5000000,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":600,"sources":{"timeout":"built-in","attempts":"built-in","stall":"built-in","budgetTokens":"built-in","tools":"profile","maxTurns":"built-in","model":"profile"}}','{"spans":[],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('vkxnhmzmb62','kj79z3cs29n','d59g75z3w38','work','working',1,'1bed429569bec50502aa30c6861d143287ef214c0b6b84adb17a0dab2e0ab6c3',1798226213687,1798226213708,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":null,"kind":"command","description":null,"command":"echo built","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798226213702,"end":1798226213707}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('x542797t7pz','skxr447tpqn','wm6vk8rrpp2','work','working',1,'4b5a4551271896e375d0034ca11ff592667e2d53fc365dd21abb849bd6b21e47',1798226213759,1798226213823,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":null,"kind":"command","description":null,"command":"echo loose","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798226213798,"end":1798226213822}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('p88f8xj46k6','pd52wxf3fcg','vsttb3jmwpz','work','working',1,'d3fe2eb83827c0e4516a3748e155bb1b609a3d2143b0e0f2a589eb072a9bf6ae',1798226213999,1798226214039,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":"echo","kind":"command","description":null,"command":"echo helped","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}}','{"spans":[{"kind":"tool","start":1798226214027,"end":1798226214035}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('mmbj967556z','bw94d2b9qm3','xrn9q7ztmz7','work','working',1,'fabfa9e8b1ddedf18f0333417f46df580222d7bcb45e4f0fd93f087cff218963',1798226214073,1798226214120,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":null,"kind":"command","description":null,"command":"true","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"card","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798226214101,"end":1798226214119}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('gjt8d2snzpx','gqpxz6qvjdx','kfpcvjjwmfn','work','working',1,'12b494a9827823956e11f71cf3e6fc2ae6aa26ebc8e4f800b3e33f997b3c7f11',1798226214160,1798226214200,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":"echo","kind":"command","description":null,"command":"echo helped","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"profile"}}','{"spans":[{"kind":"tool","start":1798226214186,"end":1798226214197}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('dxjbp5f7wfb','dvgwdsmvv7r','fc6x42jqzqg','work','working',1,'27e8cdc1763eb8f596157bd3df7220888e7381a9a0ed5dc6330a7e274220dfbd',1798226214219,1798226214245,'handed_off',NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":null,"kind":"command","description":null,"command":"true","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"card","attempts":"built-in","command":"card"}}','{"spans":[{"kind":"tool","start":1798226214239,"end":1798226214244}],"peakBytes":null,"swarmPeakBytes":null,"survivors":false}'),
('tpr8mb9h6wq','t597gf59zh8','vzzxfpk77xb','work','working',1,'38a367983f4a666ef07c02a2dfed144152879b51e8b6c87ea535b015000f6536',1798226214437,NULL,NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":"remote","kind":"external","description":null,"command":null,"agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":60,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":2,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","lease":"built-in"}}','null'),
('ffqsf2pfh33','v6wq4nqcdzq','vh7sgwxrkzw','work','working',1,'42c46d80cbdfd653500b3fe69fb13ae6925169490ddf4a8b99c9dd42eb79e394',1798226214492,NULL,NULL,NULL,'fa892c9af210b1b9a260c46525d0a19059783ec3105531acbd25b8f2dde7f74c','null','{"name":null,"kind":"command","description":null,"command":"sleep 1","agent":null,"acp":null,"permissions":null,"env":[],"proxy":null,"model":null,"fallback":[],"tools":[],"prompt":null,"constraints":null,"maxTurns":null,"delegates":null,"sequential":null,"lease":null,"check":null,"budgetTokens":null,"budgetUsd":null,"attempts":1,"timeout":3600,"stall":null,"sources":{"timeout":"built-in","attempts":"built-in","command":"card"}}','null');
CREATE TABLE `verifications` ( `id` integer PRIMARY KEY NOT NULL, `card_id` text NOT NULL, `run_id` text NOT NULL, `kind` text NOT NULL, `by` text NOT NULL, `passed` integer NOT NULL, `at` integer NOT NULL, `text` text NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `verifications` VALUES
(1,'fqd6kwgg5dn','sssv4g47zwq','check','test -s a.txt',1,1798226213016,'');
CREATE TABLE `attachments` ( `id` text PRIMARY KEY NOT NULL, `card_id` text NOT NULL, `name` text NOT NULL, `path` text NOT NULL, `bytes` integer NOT NULL, `author` text NOT NULL, `at` integer NOT NULL, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `attachments` VALUES
('v52vm6hqq9s','fqd6kwgg5dn','notes.txt','/srv/muster/attachments/v52vm6hqq9s/notes.txt',2,'{"role":"owner","name":"owner"}',1798226213464);
CREATE TABLE `messages` ( `id` integer PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `from_id` text NOT NULL, `to_id` text NOT NULL, `wants_reply` integer NOT NULL, `at` integer NOT NULL, `delivered_at` integer, `artifact` text, `text` text NOT NULL, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`from_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`to_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `messages` VALUES
(1,'t597gf59zh8','vzzxfpk77xb','pwwj87ntxdk',0,1798226214460,NULL,NULL,'Hello.');
CREATE TABLE `notes` ( `id` integer PRIMARY KEY NOT NULL, `swarm_id` text NOT NULL, `card_id` text, `author` text NOT NULL, `at` integer NOT NULL, `text` text NOT NULL, FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade, FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade );
INSERT INTO `notes` VALUES
(1,'t597gf59zh8',NULL,'{"role":"owner","name":"owner"}',1798226214474,'Shared.');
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
