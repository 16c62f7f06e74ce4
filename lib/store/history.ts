import { and, eq, notLike, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { history } from "../../db/schema";
import type { Card } from "../board/card";
import type { Swarm } from "../board/swarm";
import { sha256 } from "../system/ids";
import { compileRead, compileWrite } from "./compile";
import { everyColumn, matches } from "./placeholders";

type Sample = (typeof history.$inferSelect)["samples"][number];

interface Subject {
  basis: "card" | "profile";
  place: string;
  subject: string;
}

/** Few, so that a change in the work or the model soon shows. */
export const SAMPLES_KEPT = 15;

/** Of a directory's path. Two directories that end alike only share some pages. */
const PLACE_CHARACTERS = 12;

export function historyQueries(db: Database) {
  const { place, subject, samples } = history;
  const stored = compileRead(db, { samples }, (select) =>
    select.from(history).where(and(matches(place, "place"), matches(subject, "subject"))),
  );
  const insert = db.insert(history).values(everyColumn(history));
  const save = compileWrite(
    db,
    insert.onConflictDoUpdate({ target: [place, subject], set: { samples: sql`excluded.samples` } }),
  );
  const isUnplaced = and(eq(place, ""), notLike(subject, "profile %"));
  const unplaced = db.select({ subject }).from(history).where(isUnplaced).prepare();
  /** Durations stored before history had places. Only an upgrade leaves such rows, so one look is enough. */
  let hasUnplaced: boolean | undefined;

  function samplesOf(own: Subject): Sample[] {
    hasUnplaced ??= unplaced.get() !== undefined;
    return (stored.get(own) ?? (hasUnplaced ? stored.get({ ...own, place: "" }) : undefined))?.samples ?? [];
  }

  function recall(card: Card, swarm: Swarm): { basis: Subject["basis"]; samples: Sample[] } | undefined {
    for (const subject of subjectsOf(card, swarm)) {
      const samples = samplesOf(subject);
      if (samples.length > 0) return { basis: subject.basis, samples };
    }
    return undefined;
  }

  return {
    recall,
    /** The card, with a duration from history in place of a guess. */
    inform(card: Card, swarm: Swarm): Card {
      const past = card.basis === "guess" ? recall(card, swarm) : undefined;
      return past ? { ...card, basis: past.basis, expected: median(past.samples.map(({ seconds }) => seconds)) } : card;
    },
    save(card: Card, swarm: Swarm, sample: Sample): void {
      for (const each of subjectsOf(card, swarm)) {
        const samples = [...samplesOf(each), sample].slice(-SAMPLES_KEPT);
        save({ place: each.place, subject: each.subject, samples });
      }
    },
  };
}

/**
 * A card is the same as an earlier one when the same worker is asked the same thing, under the same key, in the same
 * place. A profile's card is also asked the goal, which in a template is all that says what its work is. Members go by
 * their parent's key, so that the items of a card share one past, and a card with `each` recalls that of one item.
 */
function subjectsOf(card: Card, { board, dir, goal }: Swarm): Subject[] {
  const { role, each, profile, model, command, prompt, title } = card;
  const [id, key] = role === null ? [card.id, card.key] : [card.parentId, card.key.replace(/-\d+$/, "")];
  const task = role === "item" || each !== null ? { each: prompt } : (prompt ?? title);
  const asked = [command, task, profile === null ? null : goal];
  const name = key === id ? null : key;
  const subject = sha256(JSON.stringify([board, dir, name, profile, model, asked]));
  const own: Subject = { basis: "card", place: `${dir?.slice(-PLACE_CHARACTERS) ?? ""}/${name ?? ""}`, subject };
  return profile === null ? [own] : [own, { basis: "profile", place: "", subject: `profile ${profile}` }];
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}
