CREATE TABLE `pull_requests` (
	`swarm_id` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL,
	`number` integer NOT NULL,
	`repo` text NOT NULL,
	`branch` text NOT NULL,
	`base` text NOT NULL,
	`state` text NOT NULL,
	`draft` integer NOT NULL,
	`draft_asked` integer NOT NULL,
	`draft_wanted` integer NOT NULL,
	`closes` text NOT NULL,
	`checks` text NOT NULL,
	`reviews` text NOT NULL,
	`pushed` text NOT NULL,
	`pushed_at` integer NOT NULL,
	`rounds` integer NOT NULL,
	`round` text,
	`handled` text NOT NULL,
	`held` text,
	`problem` text,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `pull_requests_by_state` ON `pull_requests` (`state`);--> statement-breakpoint
CREATE TABLE `taken_issues` (
	`plan` text NOT NULL,
	`issue` text NOT NULL,
	`swarm_id` text NOT NULL,
	PRIMARY KEY(`plan`, `issue`)
);
--> statement-breakpoint
ALTER TABLE `saved_plans` ADD `source` text;--> statement-breakpoint
ALTER TABLE `cards` ADD `url` text;