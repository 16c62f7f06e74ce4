import type { Database } from "../../db/connection";
import { history } from "../../db/schema";
import type { Card } from "../board/card";
import type { Swarm } from "../board/swarm";
import { sha256 } from "../system/ids";
import { finder, saver } from "./statements";

type Sample = (typeof history.$inferSelect)["samples"][number];

/** Few, so that a change in the work or the model soon shows. */
export const SAMPLES_KEPT = 15;

export function historyQueries(db: Database) {
  const bySubject = finder(db, history, history.subject);
  const save = saver(db, history, history.subject);
  const samplesOf = (subject: string) => bySubject(subject)?.samples ?? [];

  function recall(card: Card, swarm: Swarm): { basis: "card" | "profile"; samples: Sample[] } | undefined {
    for (const { basis, subject } of subjectsOf(card, swarm)) {
      const samples = samplesOf(subject);
      if (samples.length > 0) return { basis, samples };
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
      for (const { subject } of subjectsOf(card, swarm)) {
        save({ subject, samples: [...samplesOf(subject), sample].slice(-SAMPLES_KEPT) });
      }
    },
  };
}

/**
 * A card is the same as an earlier one when the same worker is asked the same thing, under the same key, in the same
 * place. A profile's card is also asked the goal, which in a template is all that says what its work is. Members go by
 * their parent's key, so that the items of a card share one past, and a card with `each` recalls that of one item.
 */
function subjectsOf(card: Card, { board, dir, goal }: Swarm) {
  const { role, each, profile, model, command, prompt, title } = card;
  const [id, key] = role === null ? [card.id, card.key] : [card.parentId, card.key.replace(/-\d+$/, "")];
  const task = role === "item" || each !== null ? { each: prompt } : (prompt ?? title);
  const asked = [command, task, profile === null ? null : goal];
  const own = sha256(JSON.stringify([board, dir, key === id ? null : key, profile, model, asked]));
  return [
    { basis: "card" as const, subject: own },
    ...(profile === null ? [] : [{ basis: "profile" as const, subject: `profile ${profile}` }]),
  ];
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}
