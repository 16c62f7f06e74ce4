ALTER TABLE `cards` ADD `protect` text;--> statement-breakpoint
ALTER TABLE `cards` ADD `flags` text;--> statement-breakpoint
CREATE INDEX `flagged_cards` ON `cards` (`swarm_id`) WHERE "cards"."flags" is not null;--> statement-breakpoint
ALTER TABLE `swarms` ADD `check` text;--> statement-breakpoint
ALTER TABLE `swarms` ADD `protect` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `swarms` ADD `holdout` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `swarms` ADD `rehearse` text;--> statement-breakpoint
ALTER TABLE `swarms` ADD `review` text;--> statement-breakpoint
ALTER TABLE `swarms` ADD `rehearsal` text;--> statement-breakpoint
ALTER TABLE `swarms` ADD `final_check` text;--> statement-breakpoint
ALTER TABLE `commits` ADD `recipe` text;