CREATE TABLE `trusted_projects` (
	`root` text PRIMARY KEY NOT NULL,
	`digest` text NOT NULL,
	`files` text NOT NULL,
	`settings` text NOT NULL,
	`trusted_at` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `swarms` ADD `lineage` text;