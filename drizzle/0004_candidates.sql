ALTER TABLE `commits` ADD `landed` text;--> statement-breakpoint
ALTER TABLE `commits` ADD `left_out` text;--> statement-breakpoint
ALTER TABLE `commits` ADD `unchecked` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `verifications` ADD `commit` text;