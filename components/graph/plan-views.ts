import { sourceOfItems } from "@/lib/board/fan-out";
import type { Plan } from "@/lib/board/plan";
import { totalUsage } from "@/lib/board/usage";
import type { CardView, PhaseView } from "@/lib/contract/views";

const UNSTARTED = {
  ...{ swarmId: "", profile: null, run: null, parent: null, parentId: null, priority: 0, estimate: null, review: null },
  ...{
    stage: null,
    machine: null,
    step: "work",
    attempts: 0,
    rounds: 0,
    waitingOn: null,
    error: null,
    handoff: null,
    verifiedBy: [],
    flags: [],
    trust: null,
    dropped: false,
    surplus: false,
    sequence: null,
  },
  ...{ model: null, fallback: false, usage: totalUsage([]), activity: null, startedAt: null, endedAt: null },
  workedSeconds: 0,
} satisfies Partial<CardView>;

/** As much of a draft as its graph needs, for a plan whose phases all have names and whose cards all have keys. */
export function viewsOf({ phases = [] }: Plan): { phases: PhaseView[]; cards: CardView[] } {
  const keys = new Set(phases.flatMap(({ cards = [] }) => cards.map(({ key }) => key)));
  return {
    phases: phases.map(({ name = "", mode = "parallel", barrier = true, approve }, index) => ({
      ...{ id: `phase-${index}`, name, mode, barrier, gate: approve ? "closed" : null },
      ...{ status: "waiting", workers: null, need: null, onFailure: "stop", version: "" },
    })),
    cards: phases.flatMap(({ name: phase = "", cards = [] }, position) =>
      cards.map(
        (
          { key = "", title, prompt, run, after: written = [], each = null, bestOf = null, status },
          index,
        ): CardView => {
          const after = [
            ...new Set([...written, ...(each ? [sourceOfItems(each, (name) => keys.has(name)).key] : [])]),
          ];
          const own = { id: `card-${position}-${index}`, key, title: title ?? prompt ?? run ?? key, phase, after };
          return { ...UNSTARTED, ...own, url: null, each, bestOf, role: null, status: status ?? "draft" };
        },
      ),
    ),
  };
}
