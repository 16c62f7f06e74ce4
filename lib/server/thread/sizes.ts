import type { OperationName } from "../../contract";
import type { Store } from "../../store/store";
import type { RawRequest } from "../request-input";

/* Which requests are large enough for a thread. Below these sizes, one takes about as long as a thread does to start.
 * A rehearsal stays with the server, which runs its processes and would have the thread wait for minutes. */

const LARGE_BODY_BYTES = 64 * 1024;
const LARGE_SWARM_CARDS = 1000;
/** An edit costs less for each card, and somebody is watching it. */
const LARGE_EDIT_CARDS = 20_000;

type Measure = "body" | "swarm" | "board" | "saved plan" | "edit";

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
  editSwarm: "edit",
  addPhase: "edit",
  editPhase: "edit",
  deletePhase: "edit",
  moveCard: "edit",
  deleteCard: "edit",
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
      return store.cards.nextPosition(String(input.id ?? input.swarm)) >= LARGE_SWARM_CARDS;
    case "edit": {
      const [part] = (["swarm", "phase", "card"] as const).flatMap((kind) =>
        store.ids.startingWith(kind, String(input.id)),
      );
      return part !== undefined && store.cards.nextPosition(part.swarmId) >= LARGE_EDIT_CARDS;
    }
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
