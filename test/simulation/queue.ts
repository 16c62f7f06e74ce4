import { setImmediate as nextTurn } from "node:timers/promises";
import { MergeQueue } from "../../lib/dispatcher/merge-queue/merge-queue";
import { Dice } from "./dice";
import { History } from "./queue-history";
import { QueueReferee } from "./queue-rules";
import { rule } from "./rules";

/** Far more than the longest seed needs. */
const MOST_MOVES = 20_000;

/** Plays one seed of the merge queue, and throws if a rule is broken. Gives how each entry ended. */
export async function simulateQueue(seed, log = () => {}) {
  const game = new QueueGame(new Dice(seed), log);
  for (let moves = 0; game.players.some(({ told }) => !told) || game.requests.length > 0; moves++) {
    rule("settled", moves < MOST_MOVES, "the queue never empties");
    game.move();
    await nextTurn();
    if (game.breach) throw game.breach;
    game.referee.judgeRest(game.requests, game.queue !== undefined);
  }
  game.referee.judgeCost(game);
  return game.players.map(({ told }) => told.kind);
}

/** The real queue, with entries whose every request waits until the dice choose to answer it. */
class QueueGame {
  history = new History();
  requests = [];
  arrivals = 0;
  /** How many things have happened that may spoil a batch. */
  upsets = 0;
  breach = undefined;

  constructor(dice, log) {
    Object.assign(this, { dice, log });
    // A seed has only some kinds of trouble, so that one kind does not hide what another costs.
    const share = (...shares) => (dice.chance(0.45) ? dice.pick(shares) : 0);
    this.odds = { stop: share(0.02, 0.1), error: share(0.01, 0.05), outsider: share(0.02, 0.1, 0.5) };
    const [keys, rivals] = [dice.pick([["k"], ["k"], ["k", "l", "m"], ["k", undefined]]), share(0.3)];
    this.players = dice.several(1, 24, (at) => ({
      name: `e${at}`,
      key: dice.pick(keys),
      rivalry: dice.maybe(rivals, dice.pick(["r", "s"])),
      stop: new AbortController(),
      errors: [],
      misses: 0,
    }));
    this.referee = new QueueReferee(this.history, this.players);
    const anyChange = () => (dice.chance(0.1) ? "outsider" : dice.pick(this.players).name);
    const faultOf = () => ({
      key: dice.pick(keys) ?? "k",
      has: dice.several(1, 2, anyChange),
      cure: dice.maybe(0.2, anyChange()),
    });
    this.history.faults = dice.several(0, share(2, 6), faultOf);
    this.history.conflicts = dice.several(0, share(2, 6), () => [anyChange(), anyChange()]);
    this.upsets += this.history.conflicts.length + this.players.filter(({ rivalry }) => rivalry).length;
    log(`The queue meets ${JSON.stringify({ faults: this.history.faults, conflicts: this.history.conflicts })}`);
  }

  move() {
    const { dice, odds, players, requests } = this;
    const absent = players.filter(({ hasArrived }) => !hasArrived);
    if (dice.chance(odds.stop)) this.stop(dice.pick(players));
    else if (dice.chance(odds.outsider)) this.commitOutside();
    else if (absent.length > 0 && (requests.length === 0 || dice.chance(0.15))) this.arrive(absent);
    else requests.splice(dice.between(0, requests.length - 1), 1)[0].answer();
  }

  stop(player) {
    this.log(`${player.name} is stopped`);
    this.upsets++;
    player.wasStoppedInTime ??= !this.requests.some(({ what }) => what === "advance");
    player.stop.abort(this.errorOf(player, "was stopped"));
  }

  commitOutside() {
    this.history.tip = this.history.commit(this.history.tip, "outsider");
    this.log(`someone moves the branch to ${this.history.tip.commit}`);
    this.upsets++;
  }

  arrive(absent) {
    // One that finds the queue idle starts a batch by itself.
    this.arrivals += this.queue ? 1 : 2;
    for (const player of absent.slice(0, this.dice.between(1, 12))) {
      this.log(`${player.name} arrives, with the check ${player.key} and the rivalry ${player.rivalry}`);
      player.hasArrived = true;
      this.queue ??= new MergeQueue(() => Object.assign(this, { queue: undefined }));
      const result = this.queue.merge(this.entryFor(player));
      result.catch((error) => ({ kind: "thrown", error })).then((told) => this.tell(player, told));
    }
  }

  tell(player, told) {
    this.log(`${player.name} is ${told.kind}`);
    player.told = told;
    this.watch(() => this.referee.judgeResult(player));
  }

  entryFor(player) {
    const { history, referee } = this;
    const { name, key, rivalry, stop } = player;
    const alone = history.commit(history.tip, name);
    const hasPassed = key && !history.fails(key, alone) && this.dice.chance(0.8);
    if (hasPassed) referee.noteCheck(key, alone);
    const later =
      (what, answer) =>
      (...args) =>
        this.request(player, what, () => answer(player, ...args));
    return {
      id: player.name,
      signal: stop.signal,
      rivalry,
      checks: key ? [{ key, passedOn: hasPassed ? alone.tree : undefined, run: later("check", this.check) }] : [],
      tip: later("tip", () => (referee.seen = history.tip)),
      applyOnto: later("applyOnto", this.applyOnto),
      record: later("record", (_, recorded) => void Object.assign(player, { recorded })),
      advance: later("advance", this.advance),
    };
  }

  request(player, what, answer) {
    this.watch(() => this.referee.judgeRequest(player));
    return new Promise((resolve) => this.requests.push({ player, what, answer: resolve })).then(() => {
      // Work that is stopped may yet end well.
      const throws = this.dice.chance(player.stop.signal.aborted ? 0.5 : this.odds.error);
      this.log(`${player.name}: ${what}${throws ? " throws" : ""}`);
      if (!throws) return answer();
      this.upsets++;
      throw this.errorOf(player, `broke in ${what}`);
    });
  }

  applyOnto = (player, onto) => {
    const { history, players } = this;
    player.stacked = { onto };
    const hasWon = ({ name, rivalry }) => rivalry && rivalry === player.rivalry && history.tip.changes.includes(name);
    if (players.some(hasWon)) throw this.errorOf(player, "is not needed");
    const files = history.conflictsOf(player.name, onto);
    return files.length > 0 ? files : history.commit(onto, player.name);
  };

  check = ({ key }, commit) => {
    const revision = this.history.commits.get(commit);
    const fails = this.history.fails(key, revision);
    this.log(`    ${key} ${fails ? "fails" : "passes"} on ${commit}: ${revision.changes.join(" ")}`);
    this.referee.checks++;
    this.referee.noteCheck(key, revision);
    this.upsets += this.newFaultsIn(revision, fails);
    return { commit, report: { error: fails ? "It failed." : undefined } };
  };

  /** A fault upsets each entry that it meets once, however often that is checked. */
  newFaultsIn({ changes }, fails) {
    const { faults, tip } = this.history;
    const isBroken = faults.some(({ key }) => this.history.fails(key, tip));
    const met = fails ? changes.filter((name) => isBroken || faults.some(({ has }) => has.includes(name))) : [];
    const upset = this.players.filter(({ name, isUpset }) => !isUpset && met.includes(name));
    for (const player of upset) player.isUpset = true;
    return upset.length;
  }

  advance = (_, from, to) => {
    const { history, players, referee } = this;
    const [old, next] = [from, to].map((commit) => history.commits.get(commit));
    if (history.tip !== old) {
      for (const player of players) if (next.changes.includes(player.name)) player.misses++;
      return false;
    }
    this.watch(() => referee.judgeLanding(old, next));
    history.tip = next;
    return true;
  };

  errorOf(player, what) {
    player.errors.push(new Error(`${player.name} ${what}`));
    return player.errors.at(-1);
  }

  /** The queue would take a breach that is thrown at it for an entry's own error. */
  watch(judge) {
    try {
      judge();
    } catch (error) {
      this.breach ??= error;
    }
  }
}
