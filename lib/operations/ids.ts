import { Refusal } from "../board/refusal";
import { shorten } from "../board/words";
import type { Operation } from "../contract/operation";
import { found } from "../store/found";
import type { Identified, IdKind } from "../store/ids";
import type { Call } from "./call";
import { refuseUnseen, seesCard, seesSwarm } from "./rights";

export const SHORTEST_PREFIX = 4;
const MOST_CANDIDATES = 10;

/** The input fields that hold ids, in any operation. What `id` itself is follows from the route. */
const ID_FIELDS: Record<string, IdKind> = {
  swarm: "swarm",
  card: "card",
  parent: "card",
  before: "card",
  after: "card",
};
const ROUTED_ID = /^\/api\/(swarm|phase|card|run)s\/:id/;

/** Gives the input with each id in full, so that no handler meets a prefix, or something that the caller may not see. */
export function resolveIds<Input extends object>(operation: Operation, input: Input, call: Call): Input {
  const routed = ROUTED_ID.exec(operation.path)?.[1] as IdKind | undefined;
  const entries = Object.entries(input).map(([field, value]) => {
    const kind = field === "id" ? routed : ID_FIELDS[field];
    if (!kind || field === operation.document?.field) return [field, value];
    const resolve = (item: unknown) => (typeof item === "string" ? resolveId(kind, item, call) : item);
    return [field, Array.isArray(value) ? value.map(resolve) : resolve(value)];
  });
  return Object.fromEntries(entries);
}

/** Text that matches nothing comes back as it is, for the handler to refuse in its own words. */
export function resolveId(kind: IdKind, typed: string, call: Call): string {
  if (typed.length < SHORTEST_PREFIX) return typed;
  const matches = call.store.ids.startingWith(kind, typed);
  const seen = matches.filter((match) => sees(match, call));
  if (seen.length > 1) throw ambiguity(kind, typed, seen, call);
  if (seen.length === 0 && matches.some(({ id }) => id === typed)) refuseUnseen(kind, call);
  // An archive's ids are known before it is imported, and a handler would find the rows that are staged.
  if (matches.length === 0 && call.store.ids.isStaged(kind, typed)) found(undefined, kind, typed);
  return seen[0]?.id ?? typed;
}

function sees({ swarmId, profile }: Identified, call: Call): boolean {
  return profile === undefined ? seesSwarm(swarmId, call) : seesCard({ swarmId, profile }, call);
}

function ambiguity(kind: IdKind, typed: string, candidates: Identified[], { actor }: Call): Refusal {
  // A run or a worker may not read most cards, so it is not told their titles.
  const titled = actor.role !== "run" && actor.role !== "worker";
  const lines = candidates
    .slice(0, MOST_CANDIDATES)
    .map(({ id, title }) => (titled ? `  ${id}  ${shorten(title, 60)}` : `  ${id}`));
  const opening = `The ids of ${candidates.length} ${kind}s start with "${typed}". Give more of the one you mean:`;
  return new Refusal("bad_input", [opening, ...lines].join("\n"));
}
