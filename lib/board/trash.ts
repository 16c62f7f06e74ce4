import { z } from "zod";
import type { Attachment } from "./attachment";
import type { Card } from "./card";
import { type Actor, actorSchema } from "./event";
import type { Phase } from "./phase";
import type { SavedPlan } from "./saved-plan";
import type { Schedule } from "./schedule";
import type { SavedTemplate } from "./template";

export const TRASH_DAYS = 7;
export const TRASH_MS = TRASH_DAYS * 24 * 3600_000;

export const TRASH_KINDS = ["card", "phase", "attachment", "plan", "schedule", "template", "experiment"] as const;
export type TrashKind = (typeof TRASH_KINDS)[number];

/** Rows that only the store reads, by the name of their table. */
export type Belongings = Record<string, Record<string, unknown>[]>;

/** Everything needed to restore a thing. Its paths are relative to the home, so that they are valid in a backup too. */
export type Remnant =
  | {
      kind: "card";
      card: Card;
      after: string[];
      /** The cards that waited for it. Only an import removes a card that has some. */
      awaitedBy?: string[];
      /** The peers that were deleted with it. They may name this card too, so neither can be required to come back first. */
      peersGone?: string[];
      attachments: Attachment[];
      belongings: Belongings;
      started: boolean;
      /** Set if the card only inherited its swarm's profile, which may change while the card is in the trash. */
      inheritsProfile?: boolean;
    }
  | { kind: "phase"; phase: Phase }
  | { kind: "attachment"; attachment: Attachment }
  | { kind: "plan"; plan: SavedPlan }
  | { kind: "schedule"; schedule: Schedule; belongings: Belongings }
  | { kind: "template"; template: SavedTemplate }
  /** Its rows and files stay where they are, out of sight, until it is erased. */
  | { kind: "experiment" };

/** Where a thing stood in a list: a phase's cards, a swarm's phases or a card's attachments. */
export interface Place {
  /** The id of the thing that has the list. */
  holder: string;
  /** The one before it, counting those that were in the trash by then. */
  follows: string | null;
  /** The one after it, for when the one before it has left the list. */
  precedes: string | null;
}

export interface TrashEntry {
  /** The id of the card, phase, attachment or experiment. Things that have only a name are given an id. */
  id: string;
  kind: TrashKind;
  name: string;
  title: string | null;
  swarmId: string | null;
  holder: string | null;
  follows: string | null;
  precedes: string | null;
  replaced: boolean;
  deletedBy: Actor;
  deletedAt: number;
}

export const trashedSchema = z
  .object({
    id: z.string().describe("A card, a phase, an attachment or an experiment keeps its own."),
    kind: z.enum(TRASH_KINDS),
    name: z.string().describe("For a card, its key. For an experiment, its title."),
    title: z.string().nullable().describe("Only a card has one."),
    swarmId: z.string().nullable(),
    from: z.string().nullable().describe("The title of its swarm."),
    replaced: z.boolean().describe("It was not deleted: another was saved under its name."),
    deletedBy: actorSchema,
    deletedAt: z.number(),
    keptUntil: z.number(),
  })
  .meta({ id: "Trashed" });

export type Trashed = z.infer<typeof trashedSchema>;

type Placed = Pick<TrashEntry, "id" | "follows" | "precedes">;

/** The ids of a list as if nothing had been deleted, so that things can be restored to their places in any order. */
export function wholeOrder(present: string[], gone: Placed[]): string[] {
  const order = [...present];
  const waiting = new Map(gone.map((each) => [each.id, each]));
  function put({ id, follows, precedes }: Placed): void {
    if (follows === null) return void order.unshift(id);
    const before = order.lastIndexOf(follows);
    const after = before >= 0 ? before + 1 : order.indexOf(precedes ?? "");
    order.splice(after >= 0 ? after : order.length, 0, id);
  }
  for (const each of gone) {
    // Each entry needs the one before it to be placed first, and an import may have removed thousands in a row.
    const row: Placed[] = [];
    for (let next: Placed | undefined = each; next && waiting.delete(next.id); next = waiting.get(next.follows ?? ""))
      row.push(next);
    for (const placed of row.reverse()) put(placed);
  }
  return order;
}
