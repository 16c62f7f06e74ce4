ALTER TABLE `swarms` ADD `shelved_at` integer;--> statement-breakpoint
ALTER TABLE `swarms` ADD `pruned` text;