import assert from "node:assert/strict";
import { judgeFanOuts, judgeMembersAtRest } from "./fan-out";
import {
  fansOut,
  fullLimit,
  hasEnded,
  isComplete,
  isDone,
  isOpen,
  mayOpen,
  objectionOfOrder,
  resolversBeside,
  rivalsOf,
  workerOf,
} from "./order";
import { DELEGATION } from "./plans";

const NOTHING = { byId: new Map(), cards: [], runs: [] };

/** Holds the board to the rules of docs/reliability.md. It remembers what it has seen, so each seed needs its own. */
export class Referee {
  board = NOTHING;
  /** The comments that the server said it had taken. */
  acknowledged = [];
  /** The runs whose cards a person took away from them. */
  disowned = new Set();
  /** The runs whose results were on record while they still had their cards. */
  inTime = new Set();
  /** The cards that a person has marked done. */
  marked = new Set();
  /** The cards whose question a person has answered. */
  answered = new Set();
  /** By swarm, the policies under which its cards have run, and how often a retry or a waking has taken up the config. */
  policies = new Map();
  adoptions = new Map();
  statusByEvents = new Map();
  lastEventId = 0;

  constructor(records) {
    this.records = records;
  }

  /** Call it after every commit, with the jobs that workers hold. */
  judgeCommit(config, now, dispatching, jobs) {
    const [before, board] = [this.board, this.records.read()];
    this.board = board;
    judgeStarts(before, board, config, now);
    if (config.limits.freeMemory) judgeStartsWithNoMemory(before, board, jobs);
    if (dispatching) judgeIdleness(board, config, now);
    this.judgeDurability(before, board);
    this.judgeLateWords(board);
    judgeBounds(board, this.answered);
    judgeFanOuts(board, this.marked);
  }

  judgeLateWords({ runs, cards }) {
    for (const { id, card } of runs) {
      if (card.status !== "running") this.disowned.add(id);
      else if (card.summary === id && !this.disowned.has(id)) this.inTime.add(id);
    }
    for (const card of cards) {
      rule("one run", card.status !== "running" || card.run, `${card.key} is running, and has no run`);
      // One that was stopped in its check, and is then marked done, keeps what its worker had handed off.
      const isKept = this.marked.has(card.id) && this.inTime.has(card.summary);
      const isLate = isDone(card) && this.disowned.has(card.summary) && !isKept;
      rule("one run", !isLate, `${card.key} is done with the result of a run that had been stopped`);
    }
  }

  judgeDurability(before, { cards, byId }) {
    for (const { id, swarmId, cardId, type, data } of this.records.eventsAfter.all(this.lastEventId)) {
      const status = type.startsWith("card.") && JSON.parse(data).status;
      if (status) this.statusByEvents.set(cardId, status);
      if (type === "card.done" && JSON.parse(data).marked) this.marked.add(cardId);
      if (type === "card.answered") this.answered.add(cardId);
      if (type === "swarm.adopted_config") this.adoptions.set(swarmId, (this.adoptions.get(swarmId) ?? 0) + 1);
      this.lastEventId = id;
    }
    for (const { id, key, status } of cards) {
      const told = this.statusByEvents.get(id) ?? before.byId.get(id)?.status ?? status;
      rule("durability", told === status, `${key} is ${status}, and its events say ${told}`);
    }
    // A candidate that is done may yet lose, and a contest that is done may be given another winner.
    const isFinal = (card) => isDone(card) && !fansOut(card) && (card.role === null || card.role === "item");
    for (const { id, key, summary } of before.cards.filter(isFinal)) {
      const card = byId.get(id);
      rule("durability", !card || (isDone(card) && card.summary === summary), `${key} was done, and has changed`);
    }
  }

  /** Call it when a worker is given a job, with the other jobs that workers hold. */
  judgeJob({ run, briefing }, others) {
    const { key } = briefing.card;
    const card = this.board.byId.get(run.cardId);
    rule("durability", card?.run?.id === run.id, `${key} reached a worker before its run was on disk`);
    rule("one run", !others.some((other) => other.run.cardId === run.cardId), `${key} has two workers`);
    const seen = this.policies.get(run.swarmId) ?? new Map();
    const editions = seen.get(run.policyId) ?? {};
    this.policies.set(run.swarmId, seen.set(run.policyId, editions));
    const { name, description } = run.profile;
    editions[name] ??= description;
    const isKept = editions[name] === description && seen.size <= 1 + (this.adoptions.get(run.swarmId) ?? 0);
    rule("policy", isKept, `${key} runs under a later config than its swarm has taken up`);
    rule("members", !fansOut(card) || briefing.candidates, `${key} fans out, and was given to a worker`);
    const judged = briefing.candidates?.length ?? Number(run.purpose === "review");
    judgeInputs(card, briefing.inputs.slice(judged));
  }

  /** Call it when nothing is under way, with the jobs that workers hold and the means to ask why a card waits. */
  judgeRest(jobs, explain, now) {
    judgeMembersAtRest(this.board);
    const stored = this.records.comments.all();
    for (const text of this.acknowledged) rule("durability", stored.includes(text), `"${text}" was lost`);
    for (const { run, briefing } of jobs) {
      rule("one run", this.board.byId.get(run.cardId).run?.id === run.id, `${briefing.card.key} has an orphan`);
    }
    for (const card of this.board.cards.filter(({ status }) => ["queued", "blocked", "review"].includes(status))) {
      const reason = explain(card);
      rule("reasons", reason?.text && reason.kind !== "dispatcher", `${card.key} waits, and gives no reason`);
    }
    const somethingMoves = this.board.runs.length > 0 || this.board.cards.some(({ notBefore }) => notBefore > now);
    for (const swarm of this.board.swarms) {
      const { status, phases, loose } = swarm;
      rule(
        "reasons",
        status !== "running" || somethingMoves || loose || waitsForOwner(swarm, this.board),
        "a swarm is running, and nothing moves",
      );
      const judged = status !== "draft" && status !== "cancelled";
      rule("reasons", !judged || (status === "done") === phases.every(isComplete), `a swarm is wrongly ${status}`);
    }
  }
}

/** Whether a card of another swarm has files that one of its own needs. */
export function waitsForOwner(swarm, board) {
  return swarm.cards.some((card) =>
    rivalsOf(card, board).some((rival) => rival.swarm !== card.swarm && holdsFiles(rival)),
  );
}

function judgeStarts(before, board, config, now) {
  for (const phase of board.phases.filter(isOpen)) {
    const wasOpen = before.byId.has(phase.id) && isOpen(before.byId.get(phase.id));
    rule("order", wasOpen || mayOpen(phase), `the phase ${phase.name} opened early`);
  }
  const hadItsSlot = ({ id, run }) => {
    const earlier = before.byId.get(id)?.run;
    return earlier?.id === run.id && !earlier.awaits;
  };
  for (const { id, card, awaits } of board.runs) {
    const last = before.byId.get(card.id)?.run;
    if (awaits || (last?.id === id && !last.awaits)) continue;
    const objection =
      last?.id !== id && (objectionOfOrder(card, hadItsSlot) ?? (card.notBefore > now && "its pause is not over"));
    rule("order", !objection, `${card.key} started, though ${objection}`);
    const full = fullLimit(card, board, config, false);
    rule("limits", !full, `${card.key} took a slot, though the ${full} had no room`);
    const rival = card.step === "work" && rivalsOf(card, board).find(({ run }) => run && !run.awaits);
    rule("limits", !rival, `${card.key} works on the files of ${rival?.key}`);
    // One that is past its work, or is back from a wait, may have got its slot later in the same commit.
    const cameFirst = (other) =>
      hadItsSlot(other) || (other.step === "work" && before.byId.get(other.id)?.run?.id !== other.run.id);
    const resolver = last?.id !== id && resolversBeside(card).find(cameFirst);
    rule("conflicts", !resolver, `${card.key} resolves its conflict while ${resolver?.key} does`);
  }
}

/** A run that has left its worker's hands takes no memory, though its end may not be on record yet. */
function judgeStartsWithNoMemory(before, board, jobs) {
  const earlier = ({ id }) => before.runs.find((run) => run.id === id);
  const working = board.runs.filter(({ awaits, card }) => !awaits && card.step === "work" && !fansOut(card));
  const started = working.filter((run) => !earlier(run));
  const kept = working.filter((run) => !earlier(run)?.awaits && jobs.some((job) => job.run.id === run.id));
  const isAlone = started.length + kept.length === 1;
  rule("limits", started.length === 0 || isAlone, `${started[0]?.card.key} started, though memory was short`);
}

function judgeIdleness(board, config, now) {
  for (const phase of board.phases) rule("no idling", isOpen(phase) || !mayOpen(phase), `${phase.name} could open`);
  const reviewsFull = board.cards.filter(({ status }) => status === "review").length >= config.limits.reviews;
  for (const card of board.cards) {
    const mayStart = card.status === "queued" && !card.run && !(card.notBefore > now) && !objectionOfOrder(card);
    const mayResume = card.status === "running" && card.run.awaits?.every(hasEnded);
    if (!(mayStart || mayResume) || fullLimit(card, board, config, true)) continue;
    const held =
      (mayStart && board.resting.includes(workerOf(card))) ||
      (mayStart && reviewsFull && card.review === true) ||
      (mayStart && config.limits.freeMemory && board.runs.some(({ awaits }) => !awaits)) ||
      (mayStart && resolversBeside(card).length > 0) ||
      rivalsOf(card, board).some(holdsFiles);
    rule("no idling", held, `${card.key} could run, and does not`);
  }
}

function holdsFiles(card) {
  return card.run || (card.step !== "work" && !hasEnded(card));
}

function judgeInputs(card, inputs) {
  const { key } = card;
  const { after, phase, parent, swarm } = card.role === null ? card : card.parent;
  const earlier = phase.barrier && !parent ? (swarm.phases[swarm.phases.indexOf(phase) - 1]?.cards ?? []) : [];
  const owed = after.length > 0 ? after : earlier.filter(isDone);
  const allowed = after.length > 0 ? [...after] : [...earlier, ...(parent?.children ?? phase.cards)];
  for (const source of owed) {
    const given = inputs.find(({ from }) => from === source.key);
    rule("delivery", given?.summary === (source.summary ?? ""), `${key} was not given the result of ${source.key}`);
  }
  if (card.role !== null) allowed.push(...card.after);
  for (const { from } of inputs) {
    rule(
      "delivery",
      allowed.some((source) => source.key === from),
      `${key} was given the result of ${from}`,
    );
  }
}

function judgeBounds({ cards, swarms }, answered) {
  for (const { key, depth, failures, forgiven, interruptions } of cards) {
    rule("bounds", depth <= DELEGATION.maxDepth, `${key} is at depth ${depth}`);
    rule("bounds", failures - forgiven <= 3 && interruptions <= 10, `${key} is tried for ever`);
  }
  for (const swarm of swarms) {
    rule(
      "bounds",
      swarm.cards.filter(({ byAgent, role, parentId }) => byAgent && !(role && answered.has(parentId))).length <=
        DELEGATION.maxCards,
      "agents made too many cards",
    );
  }
}

export function rule(name, holds, breach) {
  if (!holds) assert.fail(`The rule "${name}" is broken: ${breach}.`);
}
