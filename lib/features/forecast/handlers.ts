import type { Card } from "../../board/card";
import type { Event } from "../../board/event";
import { asWorked } from "../../board/fan-out";
import type { Edit } from "../../board/forecast";
import { Refusal } from "../../board/refusal";
import { list } from "../../board/words";
import type { InputOf } from "../../contract";
import { prospectOf } from "../../operations/begin";
import type { Call, Handlers } from "../../operations/call";
import { checkRequestedPlan, planContext } from "../../operations/check-request";
import { choiceIn } from "../../operations/place-choice";
import { expectedProject, projectInForce } from "../../operations/project/lookup";
import { forbid } from "../../operations/rights";
import { withInheritance } from "../../operations/staffing";
import { changeSwarm } from "../../operations/swarms";
import { warningsAbout } from "../../operations/usable-models";
import type { SoundPlan } from "../../plan/check-plan";
import { editPlanText } from "../../plan/edit-text";
import { recordsOf } from "../../plan/records";
import { readRecords } from "../../store/records";
import type { GraphWriter } from "../../store/transaction";
import { placeOfSettled } from "./place";
import { rehearsed } from "./rehearse";
import { withSiblingsTimes } from "./siblings";
import { forecastOf } from "./view";

/** Any of these, while advice was being worked out, may have made its edits unsound. */
const RESHAPINGS: Event["type"][] = ["swarm.edited", "phase.opened", "card.created", "card.linked"];

export const forecastHandlers = {
  async forecastPlan({ plan, board, base, cwd, ...asked }, call) {
    const { draft, rehearse } = asked;
    if (rehearse && call.actor.role !== "owner")
      forbid('Only the owner may set "rehearse", which runs commands. Leave it out.');
    call.config.fresh();
    const choice = choiceIn(asked, call);
    const context = { ...planContext(call, { draft }), unstaffed: true, board, base, cwd, choice };
    const sound = checkRequestedPlan(plan, context, call);
    return forecastSound(sound, asked, call);
  },

  rewritePlan: ({ text, edits }) => ({ text: editPlanText(text, edits) }),

  getForecast: ({ id, brief = false }, call) => forecastSwarm(id, brief, call),

  async applyAdvice({ id, advice: wanted }, call) {
    const readAt = call.store.events.lastId();
    const advice = (await forecastSwarm(id, false, call)).advice.find((each) => each.id === wanted);
    return changeSwarm(id, call, (tx) => {
      const isOvertaken = tx.store.events.pageAfter(readAt, id).some(({ type }) => RESHAPINGS.includes(type));
      if (!advice || isOvertaken)
        throw new Refusal("wrong_state", "That advice no longer holds. Read the forecast again.");
      if (advice.edits.length === 0)
        throw new Refusal("wrong_state", `That advice is no edit of the swarm. ${advice.text}`);
      const graph = tx.editSwarm(id, { advice: advice.text });
      for (const edit of advice.edits) applyEdit(graph, id, edit);
    });
  },
} satisfies Partial<Handlers>;

type Asked = Pick<InputOf<"forecastPlan">, "brief" | "draft" | "rehearse" | "workers">;

export async function forecastSound(sound: SoundPlan, { brief = false, draft, rehearse, workers }: Asked, call: Call) {
  const { store, actor, clock } = call;
  const records = recordsOf(sound, "queued", { actor, now: clock.now() });
  const asked = { ...records.swarm, workers: workers ?? records.swarm.workers };
  const project = (draft && !rehearse ? expectedProject : projectInForce)(asked, call);
  const prospect = await prospectOf({ ...records, swarm: asked }, project, call);
  const settled = prospect.records.swarm;
  const cards = prospect.records.cards.map((card) => store.history.inform(card, settled));
  const swarm = rehearse ? await rehearsed(settled, cards, prospect.policy, call) : settled;
  const forecast = await forecastOf({ ...records, swarm, cards }, [], brief, call);
  const warnings = [...(draft ? [] : warnOfIdle(cards)), ...swarm.warnings, ...warningsAbout(swarm, cards, call)];
  const rehearsal = swarm.rehearsal && { rehearsal: swarm.rehearsal.results };
  return {
    ...forecast,
    ...rehearsal,
    board: swarm.board,
    dir: swarm.dir,
    place: await placeOfSettled(settled, sound.namedBy, call),
    warnings: [...warnings, ...forecast.warnings],
  };
}

function warnOfIdle(cards: Card[]): string[] {
  const idle = cards.filter(
    (card) => card.status !== "done" && asWorked(card).some(({ profile, command }) => !profile && !command),
  );
  if (idle.length === 0) return [];
  const keys = list(idle.map(({ key }) => key));
  return [`Nobody is named to do ${keys}, so the plan cannot run yet. Give it a "profile", or each a "run" command.`];
}

export function forecastSwarm(id: string, brief: boolean, call: Call) {
  const { store } = call;
  const live = store.runs
    .live()
    .flatMap(({ swarmId, cardId, profile, awaits }) =>
      swarmId === id ? { cardId, profile: profile.name, awaits } : [],
    );
  return forecastOf(withSiblingsTimes(withInheritance(readRecords(id, store), call), call), live, brief, call);
}

function applyEdit(
  graph: GraphWriter,
  swarmId: string,
  { phase: name, card: key, set: { after = [], ...settings } }: Edit,
): void {
  const idOf = (each: string) => graph.cards.findByKey(swarmId, each)?.id ?? "";
  const phase = graph.phases.ofSwarm(swarmId).find((each) => each.name === name);
  if (phase) graph.phases.update({ ...phase, ...settings });
  else if (key === undefined) graph.swarms.update({ ...graph.swarms.get(swarmId), ...settings });
  else for (const earlier of after) graph.dependencies.insert({ cardId: idOf(key), afterId: idOf(earlier) });
}
