ALTER TABLE `cards` ADD `each` text;--> statement-breakpoint
ALTER TABLE `cards` ADD `best_of` text;--> statement-breakpoint
ALTER TABLE `cards` ADD `role` text;--> statement-breakpoint
ALTER TABLE `cards` ADD `item` text;