CREATE TABLE `earlier_handoffs` (
	`card_id` text NOT NULL,
	`revision` integer NOT NULL,
	`summary` text NOT NULL,
	`data` text NOT NULL,
	PRIMARY KEY(`card_id`, `revision`),
	FOREIGN KEY (`card_id`) REFERENCES `cards`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `input_lists` (
	`id` text PRIMARY KEY NOT NULL,
	`swarm_id` text NOT NULL,
	`inputs` text NOT NULL,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `input_lists_by_swarm` ON `input_lists` (`swarm_id`);--> statement-breakpoint
ALTER TABLE `runs` ADD `briefing` text;