ALTER TABLE `tokens` ADD `doubted` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `runs` ADD `claimed_by` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `start_commit` text;