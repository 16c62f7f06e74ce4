CREATE TABLE `__new_history` (
	`place` text DEFAULT '' NOT NULL,
	`subject` text NOT NULL,
	`samples` text NOT NULL,
	PRIMARY KEY(`place`, `subject`)
);
--> statement-breakpoint
INSERT INTO `__new_history`("subject", "samples") SELECT "subject", "samples" FROM `history` ORDER BY rowid;--> statement-breakpoint
DROP TABLE `history`;--> statement-breakpoint
ALTER TABLE `__new_history` RENAME TO `history`;
