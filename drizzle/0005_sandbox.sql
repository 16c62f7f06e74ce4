ALTER TABLE `cards` ADD `sandbox` text;--> statement-breakpoint
ALTER TABLE `swarms` ADD `sandbox` text;