import type { OperationName } from "../../contract";
import type { Store } from "../../store/store";
import type { RawRequest } from "../request-input";

/* Which requests are large enough for a thread. Below these sizes, one takes about as long as a thread does to start.
 * A rehearsal stays with the server, which runs its processes and would have the thread wait for minutes. */

const LARGE_BODY_BYTES = 64 * 1024;
const LARGE_SWARM_CARDS = 1000;
/** A move costs less for each card, and somebody is watching the card that they dropped. */
const LARGE_MOVE_CARDS = 20_000;

type Measure = "body" | "swarm" | "board" | "saved plan" | "move";

const READING: Partial<Record<OperationName, Measure>> = {
  forecastPlan: "body",
  rewritePlan: "body",
  previewImport: "body",
  previewColumns: "body",
  getForecast: "swarm",
  getReport: "swarm",
  getTimeline: "swarm",
  getSwarmPlan: "swarm",
  previewReuse: "swarm",
  exportSwarm: "swarm",
  exportBoard: "board",
  forecastSavedPlan: "saved plan",
};

const WRITING: Partial<Record<OperationName, Measure>> = {
  createSwarm: "body",
  importPlan: "body",
  importArchive: "body",
  savePlan: "body",
  startSwarm: "swarm",
  cancelSwarm: "swarm",
  retrySwarm: "swarm",
  rerunSwarm: "swarm",
  applyAdvice: "swarm",
  adoptConfig: "swarm",
  saveTemplate: "swarm",
  startPlan: "saved plan",
  editSwarm: "swarm",
  addPhase: "swarm",
  editPhase: "swarm",
  deletePhase: "swarm",
  deleteCard: "swarm",
  moveCard: "move",
};

export function writesInThread(name: OperationName): boolean {
  return name in WRITING;
}

export function hasLargeBody(name: OperationName, { body, queries }: RawRequest): boolean {
  return measureOf(name) === "body" && (body?.length ?? 0) >= LARGE_BODY_BYTES && !("rehearse" in queries);
}

/** Whether it is about something large that is stored, or is large itself and did not come as a body, as through MCP. */
export function isAboutMuch(
  name: OperationName,
  input: { id?: unknown; swarm?: unknown; name?: unknown; rehearse?: unknown },
  store: Store,
): boolean {
  if (input.rehearse) return false;
  switch (measureOf(name)) {
    case "body":
      return JSON.stringify(input).length >= LARGE_BODY_BYTES;
    case "swarm":
      return cardsAround(String(input.id ?? input.swarm), store) >= LARGE_SWARM_CARDS;
    case "move":
      return cardsAround(String(input.id), store) >= LARGE_MOVE_CARDS;
    case "board":
      return store.archives.hasMoreCardsThan(String(input.name), LARGE_SWARM_CARDS);
    case "saved plan":
      return isLargePlan(String(input.name), store);
    default:
      return false;
  }
}

export function isLargePlan(name: string, store: Store): boolean {
  return store.savedPlans.sizeOf(name) >= LARGE_BODY_BYTES;
}

function measureOf(name: OperationName): Measure | undefined {
  return READING[name] ?? WRITING[name];
}

/** How many cards the swarm has that this id names, or names a phase or a card of. */
function cardsAround(id: string, store: Store): number {
  const [part] = (["swarm", "phase", "card"] as const).flatMap((kind) => store.ids.startingWith(kind, id));
  return part ? store.cards.nextPosition(part.swarmId) : 0;
}
