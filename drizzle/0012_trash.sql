CREATE TABLE `trash` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`name` text NOT NULL,
	`title` text,
	`swarm_id` text,
	`holder` text,
	`follows` text,
	`precedes` text,
	`replaced` integer NOT NULL,
	`deleted_by` text NOT NULL,
	`deleted_at` integer NOT NULL,
	`remnant` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `trash_by_holder` ON `trash` (`holder`);--> statement-breakpoint
CREATE INDEX `trash_by_age` ON `trash` (`deleted_at`);