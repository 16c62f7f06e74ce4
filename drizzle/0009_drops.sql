ALTER TABLE `cards` ADD `dropped` text;--> statement-breakpoint
ALTER TABLE `swarms` ADD `rebuilding` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `commits` ADD `origin` text;--> statement-breakpoint
ALTER TABLE `commits` ADD `brings` text;--> statement-breakpoint
ALTER TABLE `commits` ADD `dropped_at` integer;