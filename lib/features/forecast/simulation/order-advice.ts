import type { Advice, Edit } from "../../../board/forecast";
import type { Phase } from "../../../board/phase";
import { count, list } from "../../../board/words";
import type { ScheduledCard, SwarmGraph } from "../../../scheduler/facts";
import { edited, TOLERANCE, type WhatIf } from "./what-if";

export type Finding = Omit<Advice, "id">;

/** Past this many, spelling out a phase's inputs would make its plan unreadable. */
const MOST_LINKS = 500;

const DECLARED =
  'that each card needs only what its "after" names, and no file or other effect of the cards that it would overtake';

/** Barriers seldom cost much singly, so they are weighed together, and those that cost nothing are then put back. */
export function adviseOnBarriers(whatIf: WhatIf): Finding[] {
  const { situation, baseline } = whatIf;
  const inputs = new Inputs(situation.graph);
  let removals = situation.graph.phases.flatMap((phase) => {
    const links =
      phase.barrier && phase.position > 0 && !phase.approve && phase.openedAt === null && inputs.spellOut(phase);
    return links ? [{ name: phase.name, edits: [{ phase: phase.name, set: { barrier: false } }, ...links] }] : [];
  });
  const without = (chosen: typeof removals) =>
    edited(
      situation,
      chosen.flatMap(({ edits }) => edits),
    );
  let savesSeconds = removals.length > 0 ? whatIf.savedBy(without(removals)) : 0;
  if (savesSeconds === 0) return [];

  const enough = savesSeconds - (baseline.seconds * TOLERANCE) / 10;
  for (const removal of removals.length > 1 ? removals : []) {
    const fewer = removals.filter((other) => other !== removal);
    const saved = whatIf.savedBy(without(fewer));
    if (saved >= enough) [removals, savesSeconds] = [fewer, saved];
  }
  const names = list(
    removals.map(({ name }) => `"${name}"`),
    5,
  );
  const barriers = removals.length === 1 ? "the barrier" : `the ${count(removals.length, "barrier")}`;
  const text = `Remove ${barriers} before ${names}: cards there wait for a whole phase, though their inputs are ready sooner.`;
  return [{ kind: "barrier", text, assumes: DECLARED, savesSeconds, edits: removals.flatMap(({ edits }) => edits) }];
}

export function adviseOnSequences(whatIf: WhatIf): Finding[] {
  const { situation } = whatIf;
  const inputs = new Inputs(situation.graph);
  return situation.graph.phases.flatMap((phase): Finding[] => {
    const links = phase.mode === "sequential" && inputs.spellOut(phase);
    if (!links) return [];
    const edits: Edit[] = [{ phase: phase.name, set: { mode: "parallel" } }, ...links];
    const savesSeconds = whatIf.savedBy(edited(situation, edits));
    const text = `Make "${phase.name}" parallel: its cards wait for their turn, though their inputs are ready sooner.`;
    return savesSeconds > 0 ? [{ kind: "sequence", text, assumes: DECLARED, savesSeconds, edits }] : [];
  });
}

/** A card with no `after` takes its inputs from its place in the plan, and must keep them when that order is loosened. */
class Inputs {
  private readonly declaring: Set<string>;
  private readonly cards = new Map<string, ScheduledCard[]>();

  constructor(private readonly graph: SwarmGraph) {
    this.declaring = new Set(graph.dependencies.map(({ cardId }) => cardId));
    for (const phase of graph.phases) this.cards.set(phase.id, []);
    for (const card of graph.cards) if (card.parentId === null) this.cards.get(card.phaseId)?.push(card);
  }

  /** The edits that name those inputs. Nothing, if no card declares its own or an `after` would mean something else. */
  spellOut(phase: Phase): Edit[] | undefined {
    const own = this.cards.get(phase.id) ?? [];
    if (!own.some(({ id }) => this.declaring.has(id))) return undefined;
    const previous = phase.barrier ? this.graph.phases[phase.position - 1] : undefined;
    const waitedFor = this.cards.get(previous?.id ?? "") ?? [];
    const edits = own.flatMap(({ id, key, status }, index) => {
      if (this.declaring.has(id) || status !== "queued") return [];
      const before = phase.mode === "sequential" ? own.slice(Math.max(0, index - 1), index) : [];
      const after = [...waitedFor, ...before].map((card) => card.key);
      return after.length > 0 ? [{ card: key, set: { after } }] : [];
    });
    const links = edits.reduce((total, { set }) => total + set.after.length, 0);
    const tolerant = [previous, phase].some((each) => each && (each.need !== null || each.onFailure === "continue"));
    return links > MOST_LINKS || (links > 0 && tolerant) ? undefined : edits;
  }
}
