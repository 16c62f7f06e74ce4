import { handoffOf } from "../../lib/board/handoff";
import { choiceOf, listOf } from "./fan-out";
import { hasEnded } from "./order";
import { PROFILES, randomCard, randomConfig, randomOrder, randomPhase, randomPlan, someOf } from "./plans";
import { rule } from "./rules";

/** How often each move is made, against the others. */
const WEIGHTS = {
  ...{ finish: 30, fail: 8, defer: 3, ask: 3, object: 3, delegate: 8, wait: 8, giveUp: 2, turnStubborn: 2 },
  ...{ send: 26, reply: 12, read: 5, meddle: 8, conflict: 8 },
  ...{ submit: 2, addLoose: 2, addCard: 3, start: 3, queue: 2, cancel: 5, retry: 6, answer: 3, markDone: 1 },
  ...{ approve: 4, requestChanges: 2, openGate: 2, pause: 1, resume: 3, cancelSwarm: 1, retrySwarm: 1, comment: 2 },
  ...{ link: 3, unlink: 2, reorder: 1, editCard: 2, moveCard: 3, deleteCard: 2, editPhase: 3, addPhase: 1 },
  ...{ deletePhase: 1, editSwarm: 1, reconfigure: 2, restart: 3, fillDisk: 2, choose: 4 },
};
const WAITS = [0, 5, 60, 300];
const DECK = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));

/** A result names its run, so that the referee can tell whose it is. */
export const resultOf = ({ job: { run, briefing } }, verdict = "approve") => {
  const { key } = briefing.card;
  const data = { verdict, key, files: listOf(key), winner: choiceOf(briefing) };
  return { kind: "handed_off", handoff: { ...handoffOf(run.id), data } };
};

/** What workers, people and fate do. None of it waits for an answer, so that several moves can share a commit. */
export class Moves {
  keys = 0;
  /** By hand: the means to give up the wait that it is in. */
  waits = new WeakMap();

  constructor(world, dice, log) {
    Object.assign(this, { world, dice, log, newKey: () => `c${++this.keys}` });
  }

  play() {
    this[this.dice.pick(DECK)]();
  }

  /* Workers */

  finish() {
    this.end("hands off", resultOf);
  }
  fail() {
    this.end("fails", () => ({ kind: "failed", error: "It broke.", final: this.dice.chance(0.3) }));
  }
  defer() {
    this.end("defers", () => ({ kind: "deferred", reason: "Not yet." }));
  }
  ask() {
    this.end("asks", () => ({ kind: "blocked", on: "answer", question: "Which?" }));
  }
  /** As when several cards have changed one file, it often meets several workers at once. */
  conflict() {
    const isWorker = ({ job, isCheck }) => !isCheck && job.run.purpose === "work";
    this.dice.several(1, 4, () =>
      this.worker(isWorker, "meets a conflict")?.end({ kind: "conflicted", files: ["one.txt"], toWorker: true }),
    );
  }
  object() {
    const hand = this.worker(({ job }) => job.run.purpose === "review", "asks for changes");
    hand?.end(resultOf(hand, "request_changes"));
  }
  delegate() {
    const order = randomOrder(this.dice, this.newKey);
    const hand = this.worker(({ isCheck }) => !isCheck, `delegates ${JSON.stringify(order)}`);
    if (hand) this.world.expect(hand.job.children.add(order));
  }
  wait() {
    const hand = this.worker(({ job, isCheck }) => !isCheck && job.children.areOutstanding(), "waits");
    if (hand) this.world.expect(this.collect(hand));
  }
  send() {
    const hand = this.talker();
    const peers = hand?.job.peers.list() ?? [];
    const open = peers.filter((peer) => !hasEnded(peer));
    const peer = this.dice.pick(this.dice.chance(0.9) ? open : peers);
    if (!peer) return;
    this.write(hand, peer.id, this.dice.pick(WAITS));
    // A tick later the message has joined the next commit, so the edit follows it there.
    if (this.dice.chance(0.15)) process.nextTick(() => this.meddle());
  }
  reply() {
    const { job, to } = this.dice.pick([...this.world.talk.calls]) ?? {};
    const hand = this.talker(({ run }) => run.cardId === to);
    if (hand) this.write(hand, job.run.cardId, this.dice.maybe(0.3, 60));
  }
  read() {
    const [hand, wait] = [this.talker(), this.dice.pick(WAITS)];
    if (hand) this.speak(hand, "reads its messages", "readMessages", { wait });
  }
  giveUp() {
    const hand = this.dice.pick(this.world.hands.filter((each) => this.waits.has(each)));
    if (hand) this.log(`${hand.job.briefing.card.key} gives up waiting`);
    this.waits.get(hand)?.abort();
  }
  turnStubborn() {
    this.world.stubborn = !this.world.stubborn;
    this.log(`workers ${this.world.stubborn ? "ignore" : "heed"} a stop`);
  }

  /* People */

  submit() {
    const plan = randomPlan(this.dice, this.newKey);
    this.call("createSwarm", { plan, cwd: this.world.work, draft: this.dice.chance(0.15), brief: true });
  }
  /** By chance alone, an edit would seldom meet the card that another has asked for a reply. */
  meddle() {
    this.target = this.world.board.byId.get(this.dice.pick([...this.world.talk.calls])?.to);
    if (this.target) this[this.dice.pick(["deleteCard", "editCard", "moveCard", "link", "cancel", "markDone"])]();
    this.target = undefined;
  }
  addLoose() {
    const card = randomCard(
      this.dice,
      this.newKey(),
      this.world.board.cards.map(({ id }) => id),
    );
    this.call("createCard", { card });
  }
  addCard() {
    const phase = this.dice.pick(this.world.board.phases);
    if (!phase) return;
    const keys = phase.swarm.cards.filter(({ parent }) => !parent).map(({ key }) => key);
    const card = { ...randomCard(this.dice, this.newKey(), keys), phase: phase.name };
    this.call("addCard", { id: phase.swarmId, card, draft: this.dice.chance(0.3) });
  }
  start() {
    const swarm = this.swarm("draft");
    if (swarm) this.call("startSwarm", { id: swarm.id });
  }
  queue() {
    this.on(this.card("draft"), "queueCard");
  }
  cancel() {
    this.on(this.card("running", "queued", "blocked", "review"), "cancelCard");
  }
  retry() {
    this.on(this.card("failed", "cancelled", "blocked"), "retryCard");
  }
  answer() {
    this.on(this.card("blocked"), "answerCard", { text: "That one." });
  }
  markDone() {
    this.on(this.card(), "markCardDone");
  }
  approve() {
    this.on(this.card("review"), "approveCard");
  }
  choose() {
    const { cards } = this.world.board;
    this.on(this.dice.pick(cards.filter(({ role }) => role === "candidate" || role === "runner_up")), "approveCard");
  }
  requestChanges() {
    this.on(this.card("review"), "requestChanges", { text: "Again." });
  }
  openGate() {
    this.on(this.phase(), "approvePhase");
  }
  pause() {
    this.on(this.swarm(), "pauseSwarm");
  }
  resume() {
    this.on(this.swarm("paused"), "resumeSwarm");
  }
  cancelSwarm() {
    this.on(this.swarm("running", "paused", "needs_you", "failed"), "cancelSwarm");
  }
  retrySwarm() {
    this.on(this.swarm(), "retrySwarm");
  }
  async comment() {
    const text = this.newKey();
    const card = this.world.board.cards.findLast(({ run }) => run);
    if (await this.on(card, "commentCard", { text })) this.world.referee.acknowledged.push(text);
  }
  link() {
    const card = this.card("queued", "draft");
    this.on(card, "linkCard", { after: this.dice.pick(card?.swarm.cards ?? [])?.id });
  }
  unlink() {
    const card = this.dice.pick(this.world.board.cards.filter(({ after }) => after.length > 0));
    this.on(card, "unlinkCard", { after: this.dice.pick(card?.after ?? [])?.id });
  }
  reorder() {
    this.on(this.card("queued"), "reorderCard", { before: this.dice.maybe(0.7, this.card("queued")?.id) });
  }
  editCard() {
    const { profile, priority, review, owns } = randomCard(this.dice, "", []);
    const card = this.card("queued", "draft", "failed", "blocked");
    const peers = this.dice.maybe(0.2, someOf(this.dice, card?.swarm.cards.map(({ key }) => key) ?? []));
    const unset = this.dice.maybe(0.2, [this.dice.pick(["review", "owns", "check", "peers"])]);
    this.on(card, "editCard", { profile, priority, review, owns, peers, unset });
  }
  moveCard() {
    const card = this.card("queued", "draft", "cancelled");
    const phase = this.dice.pick(card?.swarm.phases ?? []);
    this.on(card, "moveCard", {
      phase: phase?.name,
      before: this.dice.maybe(0.6, this.dice.pick(phase?.cards ?? [])?.id),
    });
  }
  deleteCard() {
    this.on(this.card("queued", "draft", "cancelled"), "deleteCard");
  }
  editPhase() {
    const settings = { ...randomPhase(this.dice), need: this.dice.between(1, 2), position: this.dice.between(0, 2) };
    this.on(this.phase(), "editPhase", Object.fromEntries([this.dice.pick(Object.entries(settings))]));
  }
  addPhase() {
    this.on(this.swarm(), "addPhase", randomPhase(this.dice));
  }
  deletePhase() {
    this.on(this.dice.pick(this.world.board.phases.filter(({ cards }) => cards.length === 0)), "deletePhase");
  }
  editSwarm() {
    const topology = this.dice.maybe(0.2, this.dice.pick(["hybrid", "centralized"]));
    this.on(this.swarm(), "editSwarm", { workers: this.dice.between(1, 4), topology });
  }
  reconfigure() {
    const config = randomConfig(this.dice, ++this.world.edition);
    this.log(
      `the limits become ${JSON.stringify([config.limits, ...PROFILES.map((name) => config.profiles[name].workers)])}`,
    );
    this.world.configure(config);
  }

  /* Fate */

  restart() {
    this.log("the server is killed, and starts again");
    this.world.boot();
  }
  fillDisk() {
    if (!this.world.life.dispatching) return;
    this.log("the disk is full");
    this.world.failingCommits = this.dice.between(1, 3);
  }

  end(deed, outcomeOf) {
    const hand = this.worker(() => true, deed);
    hand?.end(outcomeOf(hand));
  }

  worker(suits, deed) {
    const hand = this.dice.pick(this.world.hands.filter((each) => !this.waits.has(each) && suits(each)));
    if (hand) this.log(`${hand.isCheck ? "the check of " : ""}${hand.job.briefing.card.key} ${deed}`);
    return hand;
  }

  talker(suits = () => true) {
    const mayTalk = (hand) => hand.job.peers && !hand.isCheck && !this.waits.has(hand);
    return this.dice.pick(this.world.hands.filter((hand) => mayTalk(hand) && suits(hand.job)));
  }

  write(hand, to, wait) {
    const text = `m${++this.keys}`;
    this.speak(hand, `sends ${text} to ${this.world.board.byId.get(to).key}`, "sendMessage", { to, text, wait });
  }

  speak(hand, deed, operation, { wait, ...input }) {
    const stopWaiting = new AbortController();
    this.log(`${hand.job.briefing.card.key} ${deed}${wait ? `, and waits for up to ${wait} s` : ""}`);
    this.waits.set(hand, stopWaiting);
    const answer = this.world.talk.call(hand, operation, { ...input, wait: wait || undefined }, stopWaiting.signal);
    this.world.expect(answer.finally(() => this.waits.delete(hand)));
  }

  async collect(hand) {
    const { children, run, briefing } = hand.job;
    const [awaited, stopWaiting] = [children.list(), new AbortController()];
    this.waits.set(hand, stopWaiting);
    await children.waitFor(awaited, stopWaiting.signal).finally(() => this.waits.delete(hand));
    const own = this.world.board.byId.get(run.cardId).children;
    for (const { key, status, summary } of children.take()) {
      const child = own.find((each) => each.key === key);
      const isRight = child && hasEnded(child) && (status !== "done" || summary === child.summary);
      rule("delivery", isRight, `${briefing.card.key} was given a wrong result for ${key}`);
    }
  }

  card(...statuses) {
    return this.target ?? this.among(this.world.board.cards, statuses);
  }

  swarm(...statuses) {
    return this.among(this.world.board.swarms, statuses);
  }

  phase() {
    return this.dice.pick(this.world.board.phases);
  }

  among(rows, statuses) {
    return this.dice.pick(rows.filter(({ status }) => statuses.length === 0 || statuses.includes(status)));
  }

  on(subject, operation, input) {
    return subject && this.call(operation, { id: subject.id, ...input });
  }

  call(operation, input) {
    const nameOf = (_, value) => {
      const row = this.world.board.byId.get(value);
      return row ? (row.key ?? row.name ?? `swarm of ${row.cards[0]?.key}`) : value;
    };
    this.log(`${operation} ${JSON.stringify(input, nameOf)}`);
    return this.world.call(operation, input);
  }
}
