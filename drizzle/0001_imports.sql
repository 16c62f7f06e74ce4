CREATE TABLE `imports` (
	`swarm_id` text PRIMARY KEY NOT NULL,
	`source` text NOT NULL,
	`plan` text NOT NULL,
	FOREIGN KEY (`swarm_id`) REFERENCES `swarms`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `imports_by_source` ON `imports` (`source`);