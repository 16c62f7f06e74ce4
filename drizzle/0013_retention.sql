CREATE TABLE `returns` (
	`swarm_id` text PRIMARY KEY NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
ALTER TABLE `experiments` ADD `source` text;--> statement-breakpoint
ALTER TABLE `experiments` ADD `disturbed` text;--> statement-breakpoint
INSERT INTO `returns` SELECT `swarm_id`, max(`at`) FROM `events` WHERE `type` = 'swarm.unshelved' AND `swarm_id` IN (SELECT `id` FROM `swarms`) GROUP BY `swarm_id`;
