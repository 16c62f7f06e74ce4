CREATE TABLE `staged_swarms` (
	`swarm_id` text PRIMARY KEY NOT NULL,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
DROP INDEX `flagged_cards`;--> statement-breakpoint
CREATE INDEX `flagged_cards` ON `cards` (`swarm_id`) WHERE coalesce("cards"."flags", 'null') <> 'null';--> statement-breakpoint
CREATE INDEX `verifications_by_run` ON `verifications` (`run_id`);