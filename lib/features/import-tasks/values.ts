import { duration } from "../../board/fields";
import { shorten } from "../../board/words";
import { spelling } from "../../config/document/check";
import type { Notices } from "./notices";

/* Other tools' files hold whatever their users and their older versions put there, so no value's type is trusted. */

export function textOf(value: unknown): string {
  const isScalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return isScalar ? String(value).replaceAll("\0", "").replace(/\r\n?/g, "\n").trim() : "";
}

/** A label as it is compared: the same in any case, width or composition, and with or without a full stop. */
export function wordOf(value: unknown): string {
  return textOf(value).normalize("NFKC").toLowerCase().replace(/\.$/, "");
}

/** A name as it is looked up: without its case, its accents, its spaces or its punctuation. */
export function bareOf(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]/gu, "");
}

/** From each meaning's words, with commas between them. It is looked up by `bareOf`, and an earlier word ranks lower. */
export function vocabulary<Meaning extends string>(words: Partial<Record<Meaning, string>>) {
  return new Map(
    (Object.entries(words) as [Meaning, string][]).flatMap(([meaning, all]) =>
      all.split(", ").map((word, rank) => [bareOf(word), { meaning, rank }] as const),
    ),
  );
}

/** A file of JSON, from its first character that is not in a comment. */
export function jsonOpening(text: string): string {
  return text.replace(/^(?:\s*(?:(?:\/\/|#).*\n|\/\*[\s\S]*?\*\/)){1,50}/, "").trimStart();
}

export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === null || value === undefined || value === "" ? [] : [value];
}

/** An object's fields by their `spelling`, so that `depends_on_id` and `dependsOnId` are both `dependsonid`. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null) return {};
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [spelling(key), item]));
}

export function wholeOf(value: unknown): number | undefined {
  return /^-?\d{1,9}([.,]0+)?$/.test(textOf(value)) ? Number.parseInt(textOf(value), 10) : undefined;
}

export function secondsOf(written: string): number | undefined {
  const seconds = written.length < 50 ? duration.safeParse(written).data : undefined;
  return Number.isFinite(seconds) ? seconds : undefined;
}

export const UNKNOWN_PRIORITY = "These priorities are unknown, and were left out";

const RANKS = [
  /^(p0|critical|urgent|highest|blocker|crítica|urgente|más alta|la plus haute|höchste|kritisch|наивысший|最高)$/i,
  /^(p1|high|major|alta|haute|élevée|hoch|hoog|wysoki|высокий|高)$/i,
  /^(p2|medium|normal|none|no priority|m[eé]dia|moyenne|mittel|gemiddeld|średni|средний|中)$/i,
  /^(p3|low|minor|baja|baixa|bassa|basse|faible|niedrig|laag|niski|низкий|低)$/i,
  /^(p4|lowest|trivial|backlog|más baja|la plus basse|niedrigste|最低)$/i,
];

/** The middle one is 0, which is a card's default. */
export function priorityOf(word: string): number | undefined {
  const rank = RANKS.findIndex((words) => words.test(wordOf(word)));
  return rank < 0 ? undefined : 2 - rank;
}

/** As `priorityOf`, with a number for a rank of which 0 is the highest. It warns of one that it does not know. */
export function rankOf(written: unknown, task: string, notices: Notices): number | undefined {
  const word = textOf(written);
  const priority = priorityOf(word) ?? priorityOf(`p${wholeOf(word)}`);
  if (word && priority === undefined) notices.about(`${task} ("${shorten(word, 30)}")`, UNKNOWN_PRIORITY);
  return priority;
}

/** A description, followed by each other part that has any text, under its heading. */
export function promptOf(description: unknown, parts: Record<string, unknown>): string {
  const headed = Object.entries(parts).map(([heading, part]) => textOf(part) && `## ${heading}\n\n${textOf(part)}`);
  return [textOf(description), ...headed].filter(Boolean).join("\n\n");
}
