CREATE TABLE `daily_spending` (
	`name` text NOT NULL,
	`day` integer NOT NULL,
	`tokens` integer NOT NULL,
	`usd` real NOT NULL,
	PRIMARY KEY(`name`, `day`),
	FOREIGN KEY (`name`) REFERENCES `tokens`(`name`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `idempotency_keys` (
	`caller` text NOT NULL,
	`key` text NOT NULL,
	`request_hash` text NOT NULL,
	`made_id` text NOT NULL,
	PRIMARY KEY(`caller`, `key`)
);
--> statement-breakpoint
CREATE TABLE `tokens` (
	`name` text PRIMARY KEY NOT NULL,
	`role` text NOT NULL,
	`hash` text NOT NULL,
	`boards` text NOT NULL,
	`profiles` text NOT NULL,
	`budget_tokens` integer,
	`budget_usd` real,
	`link_expires_at` integer,
	`created_at` integer NOT NULL,
	`revoked_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_hash_unique` ON `tokens` (`hash`);--> statement-breakpoint
CREATE TABLE `deliveries` (
	`id` text PRIMARY KEY NOT NULL,
	`webhook` text NOT NULL,
	`notice` text NOT NULL,
	`state` text NOT NULL,
	`tries` integer NOT NULL,
	`error` text,
	`created_at` integer NOT NULL,
	`tried_at` integer,
	`next_at` integer
);
--> statement-breakpoint
CREATE INDEX `pending_deliveries` ON `deliveries` (`webhook`,`next_at`) WHERE "deliveries"."next_at" is not null;--> statement-breakpoint
CREATE TABLE `firings` (
	`id` integer PRIMARY KEY NOT NULL,
	`schedule` text NOT NULL,
	`due_at` integer NOT NULL,
	`at` integer NOT NULL,
	`outcome` text NOT NULL,
	`swarm_id` text,
	`reason` text,
	FOREIGN KEY (`schedule`) REFERENCES `schedules`(`name`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `firings_by_schedule` ON `firings` (`schedule`);--> statement-breakpoint
CREATE TABLE `need_watches` (
	`swarm_id` text PRIMARY KEY NOT NULL,
	`told` text NOT NULL,
	`quiet_until` integer NOT NULL,
	`look_at` integer,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `awaited_looks` ON `need_watches` (`look_at`) WHERE "need_watches"."look_at" is not null;--> statement-breakpoint
CREATE TABLE `outbox_cursor` (
	`event_id` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `saved_plans` (
	`name` text PRIMARY KEY NOT NULL,
	`board` text NOT NULL,
	`title` text NOT NULL,
	`goal` text,
	`inputs` text NOT NULL,
	`saved_at` integer NOT NULL,
	`plan` text NOT NULL,
	FOREIGN KEY (`board`) REFERENCES `boards`(`name`) ON UPDATE cascade ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `schedules` (
	`name` text PRIMARY KEY NOT NULL,
	`plan` text NOT NULL,
	`cron` text NOT NULL,
	`time_zone` text NOT NULL,
	`inputs` text NOT NULL,
	`overlap` text NOT NULL,
	`missed` text NOT NULL,
	`paused` integer NOT NULL,
	`next_at` integer,
	`reckoned_at` integer NOT NULL,
	FOREIGN KEY (`plan`) REFERENCES `saved_plans`(`name`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `events` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`type` text NOT NULL,
	`actor` text NOT NULL,
	`swarm_id` text,
	`card_id` text,
	`data` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `events_by_swarm` ON `events` (`swarm_id`);--> statement-breakpoint
CREATE TABLE `experiments` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`status` text NOT NULL,
	`swarm_id` text,
	`policy_id` text NOT NULL,
	`created_at` integer NOT NULL,
	`title` text NOT NULL,
	`error` text,
	`design` text NOT NULL,
	FOREIGN KEY (`policy_id`) REFERENCES `policies`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `judge_files` (
	`experiment_id` text NOT NULL,
	`task` integer NOT NULL,
	`path` text NOT NULL,
	`mode` integer NOT NULL,
	`content` blob NOT NULL,
	PRIMARY KEY(`experiment_id`, `task`, `path`),
	FOREIGN KEY (`experiment_id`) REFERENCES `experiments`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `trials` (
	`experiment_id` text NOT NULL,
	`position` integer NOT NULL,
	`trial` text NOT NULL,
	PRIMARY KEY(`experiment_id`, `position`),
	FOREIGN KEY (`experiment_id`) REFERENCES `experiments`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `batches` (
	`id` text PRIMARY KEY NOT NULL,
	`parent_id` text NOT NULL,
	`run_id` text NOT NULL,
	`title` text NOT NULL,
	`mode` text NOT NULL,
	`hash` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`parent_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `batches_by_parent` ON `batches` (`parent_id`);--> statement-breakpoint
CREATE TABLE `boards` (
	`name` text PRIMARY KEY NOT NULL,
	`dir` text,
	`profile` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `cards` (
	`id` text PRIMARY KEY NOT NULL,
	`swarm_id` text NOT NULL,
	`phase_id` text NOT NULL,
	`parent_id` text,
	`batch_id` text,
	`depth` integer NOT NULL,
	`sequence` text,
	`inherited` text,
	`by_agent` integer NOT NULL,
	`position` integer NOT NULL,
	`key` text NOT NULL,
	`status` text NOT NULL,
	`step` text NOT NULL,
	`rounds` integer NOT NULL,
	`conflict` text,
	`priority` integer NOT NULL,
	`failures` integer NOT NULL,
	`forgiven` integer NOT NULL,
	`interruptions` integer NOT NULL,
	`deferrals` integer NOT NULL,
	`deferred_since` integer,
	`not_before` integer,
	`surplus` integer NOT NULL,
	`blocked_on` text,
	`budget_tokens` integer,
	`budget_usd` real,
	`profile` text,
	`model` text,
	`estimate` real,
	`expected` real NOT NULL,
	`basis` text NOT NULL,
	`max_attempts` integer,
	`timeout` real,
	`review` text,
	`max_rounds` integer,
	`owns` text,
	`peers` text,
	`created_at` integer NOT NULL,
	`ended_at` integer,
	`title` text NOT NULL,
	`detail` text,
	`check` text,
	`output` text,
	`command` text,
	`prompt` text,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`phase_id`) REFERENCES `phases`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`parent_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`batch_id`) REFERENCES `batches`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `cards_by_swarm` ON `cards` (`swarm_id`,`position`);--> statement-breakpoint
CREATE INDEX `cards_by_phase` ON `cards` (`phase_id`,`position`);--> statement-breakpoint
CREATE UNIQUE INDEX `cards_by_key` ON `cards` (`swarm_id`,`key`) WHERE "cards"."parent_id" is null;--> statement-breakpoint
CREATE INDEX `children_by_parent` ON `cards` (`parent_id`,`position`) WHERE "cards"."parent_id" is not null;--> statement-breakpoint
CREATE UNIQUE INDEX `children_by_key` ON `cards` (`batch_id`,`key`) WHERE "cards"."batch_id" is not null;--> statement-breakpoint
CREATE INDEX `cards_by_agents` ON `cards` (`swarm_id`) WHERE "cards"."by_agent";--> statement-breakpoint
CREATE TABLE `dependencies` (
	`card_id` text NOT NULL,
	`after_id` text NOT NULL,
	PRIMARY KEY(`card_id`, `after_id`),
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`after_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `dependents` ON `dependencies` (`after_id`);--> statement-breakpoint
CREATE TABLE `phases` (
	`id` text PRIMARY KEY NOT NULL,
	`swarm_id` text NOT NULL,
	`position` integer NOT NULL,
	`name` text NOT NULL,
	`mode` text NOT NULL,
	`workers` integer,
	`need` integer,
	`barrier` integer NOT NULL,
	`approve` integer NOT NULL,
	`on_failure` text NOT NULL,
	`approved_at` integer,
	`opened_at` integer,
	`satisfied_at` integer,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `phases_by_swarm` ON `phases` (`swarm_id`,`position`);--> statement-breakpoint
CREATE TABLE `policies` (
	`id` text PRIMARY KEY NOT NULL,
	`policy` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `swarms` (
	`id` text PRIMARY KEY NOT NULL,
	`board` text NOT NULL,
	`title` text NOT NULL,
	`goal` text,
	`status` text NOT NULL,
	`loose` integer NOT NULL,
	`dir` text,
	`workspace` text,
	`base` text,
	`setup` text,
	`copy` text NOT NULL,
	`repository` text,
	`topology` text NOT NULL,
	`profile` text,
	`workers` integer,
	`sequential` text,
	`budget_tokens` integer,
	`budget_usd` real,
	`policy_id` text,
	`created_by` text NOT NULL,
	`inputs` text NOT NULL,
	`warnings` text NOT NULL,
	`created_at` integer NOT NULL,
	`started_at` integer,
	`settled_at` integer,
	FOREIGN KEY (`board`) REFERENCES `boards`(`name`) ON UPDATE cascade ON DELETE no action,
	FOREIGN KEY (`policy_id`) REFERENCES `policies`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `swarms_by_board` ON `swarms` (`loose`,`board`);--> statement-breakpoint
CREATE TABLE `holdups` (
	`id` integer PRIMARY KEY NOT NULL,
	`swarm_id` text,
	`subject` text NOT NULL,
	`cause` text,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `holdups_by_swarm` ON `holdups` (`swarm_id`);--> statement-breakpoint
CREATE TABLE `plannings` (
	`card_id` text PRIMARY KEY NOT NULL,
	`goal` text NOT NULL,
	`draft_id` text,
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `templates` (
	`name` text PRIMARY KEY NOT NULL,
	`description` text NOT NULL,
	`plan` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `commits` (
	`card_id` text PRIMARY KEY NOT NULL,
	`base` text NOT NULL,
	`head` text NOT NULL,
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `failure_streaks` (
	`profile` text PRIMARY KEY NOT NULL,
	`cards` integer NOT NULL,
	`error` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `feedback` (
	`id` integer PRIMARY KEY NOT NULL,
	`card_id` text NOT NULL,
	`actor` text NOT NULL,
	`comment` integer NOT NULL,
	`during_run_id` text,
	`text` text NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `feedback_by_card` ON `feedback` (`card_id`);--> statement-breakpoint
CREATE TABLE `handoffs` (
	`card_id` text PRIMARY KEY NOT NULL,
	`summary` text NOT NULL,
	`data` text NOT NULL,
	`artifacts` text NOT NULL,
	`verified_by` text NOT NULL,
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `history` (
	`subject` text PRIMARY KEY NOT NULL,
	`samples` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `model_requests` (
	`id` integer PRIMARY KEY NOT NULL,
	`swarm_id` text NOT NULL,
	`card_id` text NOT NULL,
	`run_id` text NOT NULL,
	`model` text NOT NULL,
	`url` text,
	`fallback` integer NOT NULL,
	`estimated` integer NOT NULL,
	`input_tokens` integer NOT NULL,
	`output_tokens` integer NOT NULL,
	`cached_tokens` integer NOT NULL,
	`usd` real,
	`started_at` integer NOT NULL,
	`ended_at` integer NOT NULL,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `model_requests_by_run` ON `model_requests` (`run_id`);--> statement-breakpoint
CREATE INDEX `model_requests_by_card` ON `model_requests` (`card_id`);--> statement-breakpoint
CREATE INDEX `model_requests_by_swarm` ON `model_requests` (`swarm_id`);--> statement-breakpoint
CREATE TABLE `permissions` (
	`card_id` text NOT NULL,
	`action` text NOT NULL,
	`allowed` integer NOT NULL,
	PRIMARY KEY(`card_id`, `action`),
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`swarm_id` text NOT NULL,
	`card_id` text NOT NULL,
	`purpose` text NOT NULL,
	`stage` text NOT NULL,
	`attempt` integer NOT NULL,
	`token_hash` text NOT NULL,
	`started_at` integer NOT NULL,
	`ended_at` integer,
	`outcome` text,
	`detail` text,
	`policy_id` text NOT NULL,
	`awaits` text,
	`profile` text NOT NULL,
	`ledger` text,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`policy_id`) REFERENCES `policies`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `runs_by_card` ON `runs` (`card_id`);--> statement-breakpoint
CREATE INDEX `runs_by_swarm` ON `runs` (`swarm_id`);--> statement-breakpoint
CREATE UNIQUE INDEX `one_live_run_per_card` ON `runs` (`card_id`) WHERE "runs"."outcome" is null;--> statement-breakpoint
CREATE UNIQUE INDEX `runs_by_token` ON `runs` (`token_hash`);--> statement-breakpoint
CREATE TABLE `verifications` (
	`id` integer PRIMARY KEY NOT NULL,
	`card_id` text NOT NULL,
	`run_id` text NOT NULL,
	`kind` text NOT NULL,
	`by` text NOT NULL,
	`passed` integer NOT NULL,
	`at` integer NOT NULL,
	`text` text NOT NULL,
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `verifications_by_card` ON `verifications` (`card_id`);--> statement-breakpoint
CREATE TABLE `attachments` (
	`id` text PRIMARY KEY NOT NULL,
	`card_id` text NOT NULL,
	`name` text NOT NULL,
	`path` text NOT NULL,
	`bytes` integer NOT NULL,
	`author` text NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `attachments_by_card` ON `attachments` (`card_id`);--> statement-breakpoint
CREATE TABLE `messages` (
	`id` integer PRIMARY KEY NOT NULL,
	`swarm_id` text NOT NULL,
	`from_id` text NOT NULL,
	`to_id` text NOT NULL,
	`wants_reply` integer NOT NULL,
	`at` integer NOT NULL,
	`delivered_at` integer,
	`artifact` text,
	`text` text NOT NULL,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`from_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`to_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `messages_by_swarm` ON `messages` (`swarm_id`);--> statement-breakpoint
CREATE INDEX `messages_by_sender` ON `messages` (`from_id`);--> statement-breakpoint
CREATE INDEX `messages_by_recipient` ON `messages` (`to_id`);--> statement-breakpoint
CREATE TABLE `notes` (
	`id` integer PRIMARY KEY NOT NULL,
	`swarm_id` text NOT NULL,
	`card_id` text,
	`author` text NOT NULL,
	`at` integer NOT NULL,
	`text` text NOT NULL,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `notes_by_swarm` ON `notes` (`swarm_id`);--> statement-breakpoint
CREATE INDEX `notes_by_card` ON `notes` (`card_id`);