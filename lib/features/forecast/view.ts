import { type Card, hasEnded } from "../../board/card";
import { fansOut } from "../../board/fan-out";
import { BASES, type Basis, type Forecast } from "../../board/forecast";
import { DEFAULTS } from "../../board/limits";
import { count, list } from "../../board/words";
import type { Call } from "../../operations/call";
import { policyIn } from "../../operations/staffing";
import type { SwarmRecords } from "../../plan/records";
import type { SwarmGraph } from "../../scheduler/facts";
import { sha256 } from "../../system/ids";
import { withJudges, withMembers } from "./members";
import { withOverhead } from "./overhead";
import { adviseOnWaves } from "./simulation/wave-advice";
import { isOverdue, situationOf, wavesIn } from "./situation";
import { boundsOf, costOf, type Staffed, staffedIn } from "./terms";
import { timingFor } from "./timing";

export async function forecastOf(
  stored: SwarmRecords,
  live: SwarmGraph["live"],
  brief: boolean,
  call: Call,
): Promise<Forecast> {
  const policy = policyIn(stored.swarm, call);
  const grown = withMembers(stored, call);
  const records = withJudges(withOverhead(grown.records, policy), call);
  const unborn = new Set(records.cards.slice(stored.cards.length).map(({ id }) => id));
  const situation = situationOf(records, live, unborn, call);
  const { schedule, stranded, findings, partial, ...timing } = await timingFor(situation, !brief, call.signal);
  if (!brief) findings.push(...wavesIn(stored, call).flatMap((waves) => adviseOnWaves(waves, situation)));

  const open = records.cards.filter(({ id, status }) => !hasEnded(status) && !stranded.has(id));
  // A card that fans out is counted in its members, for as long as it has any to wait for.
  const parents = new Set(open.map(({ parentId }) => parentId));
  const left = open.filter((card) => !(fansOut(card) && parents.has(card.id)));
  const staffed = staffedIn(
    left.filter((card) => !fansOut(card)),
    policy,
  );
  const unlisted = grown.unlisted.filter(({ id }) => !stranded.has(id));
  const bases = new Map(left.map(({ id, basis }) => [id, basis]));
  const tally = BASES.map((basis) => [basis, left.filter((card) => card.basis === basis).length]);
  const durations = Object.fromEntries(tally) as Record<Basis, number>;
  return {
    cards: left.length,
    atLeast: unlisted.length > 0,
    overdue: left.some((card) => isOverdue(card, call)),
    ...timing,
    durations,
    cost: costOf(staffed, unlisted, records, call.store),
    bounds: boundsOf(staffed, records, policy, call.dispatcher.capacity),
    schedule: schedule.map((slot) => ({ ...slot, basis: bases.get(slot.id) ?? "guess" })),
    advice: findings
      .map((finding) => ({ id: sha256(JSON.stringify([finding.text, finding.edits])).slice(0, 12), ...finding }))
      .sort((a, b) => b.savesSeconds - a.savesSeconds),
    assumes: [...assumptionsOf(records, staffed), ...assumptionOfLists(unlisted)],
    warnings: [
      ...warnOfStranded(stored.cards.filter(({ id }) => stranded.has(id))),
      ...warningsOf(durations.guess, left.length, partial, staffed),
    ],
  };
}

function* assumptionsOf({ swarm, phases, cards, dependencies }: SwarmRecords, staffed: Staffed[]): Generator<string> {
  yield "Every card succeeds, no other swarm takes workers, and no endpoint or tool limit slows a card.";
  if (swarm.rehearsal?.results.some(({ holds }) => !holds))
    yield "A card with no history also takes as long as its setup and its checks did in the rehearsal.";
  const gated = phases.some(({ approve, approvedAt }) => approve && approvedAt === null);
  if (gated || cards.some(({ review, status }) => status === "blocked" || (review === true && !hasEnded(status)))) {
    yield "Approvals, reviews and answers come at once.";
  }
  const own = new Set(cards.map(({ id }) => id));
  if (dependencies.some(({ afterId }) => !own.has(afterId)))
    yield "The cards of other swarms that it waits for are done.";
  if (staffed.some(({ profile }) => profile.tools.includes("delegate"))) {
    yield "Work that is yet to be delegated fits within its parent's time.";
  }
}

function* assumptionOfLists(unlisted: Card[]): Generator<string> {
  if (unlisted.length === 0) return;
  const keys = list(unlisted.map(({ key }) => key));
  yield `The items of ${keys} are not known yet, so only one ${unlisted.length > 1 ? "of each " : ""}is counted.`;
}

function* warnOfStranded(cards: Card[]): Generator<string> {
  if (cards.length === 0) return;
  const keys = list(cards.map(({ key }) => key));
  yield `The forecast leaves out ${keys}, which cannot start until a draft is queued, or a failed or cancelled card is retried.`;
}

function* warningsOf(guessed: number, cards: number, partial: boolean, staffed: Staffed[]): Generator<string> {
  if (guessed > 0) {
    const which =
      guessed === cards
        ? "No card has"
        : `${count(guessed, "card")} of ${cards.toLocaleString("en")} lack${guessed === 1 ? "s" : ""}`;
    yield `${which} an "estimate" or a history, so the forecast is guessing ${DEFAULTS.estimate} seconds for each.`;
  }
  if (partial) yield "The swarm is too large to try every change, so there may be more advice than this.";
  const asking = staffed.flatMap(({ profile: { permissions, name } }) =>
    permissions && permissions !== "all" ? `"${name}"` : [],
  );
  if (asking.length > 0) {
    yield `Cards of ${list([...new Set(asking)])} may stop to ask for permission. To leave them unattended, set "permissions: all".`;
  }
}
