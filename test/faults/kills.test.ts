import { once } from "node:events";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Unreachable } from "../../lib/contract/client";
import { listProcesses } from "../../lib/system/processes/process-table";
import { runOf } from "../../lib/system/processes/protocol";
import { listing } from "../fan-out/support";
import { Dice } from "../simulation/dice";
import { repositoryIn } from "../support/repository";
import { eventually, newUser, until } from "../support/server";
import { tempDir } from "../support/temp";
import { helperOf, inspect } from "./support";

const KILLS = Number(process.env.KILLS ?? 4);
const SEED = Number(process.env.KILLS_SEED ?? 1);
const WRITERS = 4;

test(`${KILLS} kills from seed ${SEED} lose nothing, repeat nothing and leave nothing running`, {
  timeout: 90_000 + KILLS * 30_000,
}, async () => {
  const siege = new Siege();
  for (let life = 0; life < KILLS; life++) await siege.liveAndDie(life, new Dice(SEED * 1000 + life));
  await siege.finish();
  if (process.env.KILLS) console.log(siege.totals);
});

test(`${KILLS} kills from seed ${SEED} in the merge queue leave one commit for each card, and no checkout`, {
  timeout: 90_000 + KILLS * 30_000,
}, async () => {
  const siege = new MergeSiege();
  for (let life = 0; life < KILLS; life++) await siege.liveAndDie(life, new Dice(SEED * 1000 + life));
  await siege.finish();
  if (process.env.KILLS) console.log(siege.totals);
});

test(`${KILLS} kills from seed ${SEED} make no item twice, and keep the results in order`, {
  timeout: 90_000 + KILLS * 30_000,
}, async () => {
  const siege = new Siege();
  const run = 'sleep 0.1; echo "$MUSTER_ITEM"';
  const lists = [];
  for (let life = 0; life < KILLS; life++) {
    const [server, dice] = [await siege.boot(), new Dice(SEED * 1000 + life)];
    const items = Array.from({ length: 8 }, (_, index) => `item ${life} ${index}`);
    const events = server.api.stream({ after: (await server.api.listEvents({})).events.at(-1)?.id ?? 0 });
    const cards = [listing({ items }), { key: "do", each: "find.items", run, attempts: 2 }];
    const { id } = await server.start({ cards: cards.map((card) => ({ ...card, attempts: 2 })) });
    lists.push({ id, items });
    // Just before the items are made, just after, and among them.
    const [type, key] = [
      ["card.done", "find"],
      ["card.delegated", "do"],
      ["card.done", "do-2"],
    ][life % 3];
    for await (const { event } of events)
      if (event?.swarmId === id && event.type === type && event.data.key === key) break;
    await sleep(dice.between(0, 20));
    await siege.kill(server.command.child, false);
  }
  const server = await siege.boot();
  for (const { id, items } of lists) {
    const { status, cards } = await server.settled({ id });
    const [, parent, ...members] = cards;
    const results = parent.handoff?.data.results.map(({ summary }) => summary);
    expect([status, members.map(({ title }) => title), results]).toEqual(["done", items, items]);
  }
  const doneTwice = "SELECT card_id FROM events WHERE type = 'card.done' GROUP BY card_id HAVING count(*) > 1";
  expect(inspect(siege.user.home, (column) => column(doneTwice), siege.scratch)).toEqual([]);
});

/** One home, a server after another, and all that their clients were told. */
class Siege {
  user = newUser({ limits: { workers: 6 } });
  scratch = tempDir();
  /** The keys of cards whose making was acknowledged, and of those that the event stream has called done. */
  made = [];
  announced = new Set();
  /** Requests that got no answer. They are sent again, as a client would. */
  unanswered = new Set();
  /** How often each card had been started when it was first found done. */
  startsWhenDone = new Map();
  runs = new Set();
  totals = { kills: 0, whileStarting: 0, withHelper: 0, resent: 0 };

  async liveAndDie(life, dice) {
    const server = await this.boot();
    const clients = [this.listen(server)];
    this.swarm ??= await server.start({ cards: [this.worker("first", "true")] });
    this.sketch ??= await server.start({ cards: [this.worker("sketch", "true")] }, { draft: true });

    // This one is sure to be at work when the kill comes, with a child that may be hard to end.
    const child = `(${dice.chance(0.25) ? "trap '' TERM; " : ""}${until("never")}) &`;
    const held = `[ -e over-${life} ] || { ${child} echo >> holding-${life}; ${until("never")}; }`;
    await this.add(server, this.swarm, this.worker(`held-${life}`, held, { priority: 1 }));
    await this.user.lines(`holding-${life}`);
    clients.push(this.giveWork(server, life, new Dice(dice.between(0, 1e9))));
    for (let writer = 0; writer < WRITERS; writer++) clients.push(this.scribble(server, `${life}-${writer}`));
    const cutOff = Promise.all(clients.map((client) => client.catch(unlessCutOff)));

    await Promise.race([cutOff, sleep(dice.between(0, 700))]);
    const alone = await this.kill(server.command.child, dice.chance(0.3));
    await cutOff;
    this.user.write(`over-${life}`);
    this.check();
    if (alone) await eventually(() => this.orphans()).toEqual([]);
    if (dice.chance(0.25)) await this.dieStarting(dice);
  }

  /** Whatever is left of the last server's runs is gone by the time that the next one serves. */
  async boot() {
    const asked = performance.now();
    const server = await this.user.serve();
    this.startingMs = performance.now() - asked;
    expect(await this.orphans()).toEqual([]);
    for (const request of [...this.unanswered]) {
      await this.send(server, request);
      this.totals.resent++;
    }
    return server;
  }

  /** Most of a start is loading code. Recovery comes at its end. */
  async dieStarting(dice) {
    const { child } = this.user.muster(["serve", "--port", "0", "--no-open"]);
    await sleep((this.startingMs * dice.between(60, 100)) / 100);
    await this.kill(child, false);
    this.totals.whileStarting++;
    this.check();
  }

  /** Returns whether its helper was spared, and so is there to end the workers. */
  async kill(child, withHelper) {
    const helper = withHelper && (await helperOf(child.pid));
    // Stopped first, so that it has no moment in which to clean up.
    if (helper) process.kill(helper.pid, "SIGSTOP");
    expect(child.exitCode).toBeNull();
    child.kill("SIGKILL");
    await once(child, "exit");
    if (helper) process.kill(helper.pid, "SIGKILL");
    this.totals.kills++;
    this.totals.withHelper += helper ? 1 : 0;
    return !helper;
  }

  check() {
    const read = (column) => ({
      keys: new Set(column("SELECT key FROM cards")),
      done: new Set(column("SELECT key FROM cards WHERE status = 'done'")),
      runs: new Set(column("SELECT id FROM runs")),
      unrecorded: column(
        `SELECT id FROM cards WHERE status = 'done' EXCEPT SELECT card_id FROM events WHERE type = 'card.done'`,
      ),
      startedAfterDone: column(
        `SELECT card_id FROM events GROUP BY card_id
         HAVING max(id) FILTER (WHERE type = 'card.started') > min(id) FILTER (WHERE type = 'card.done')`,
      ),
    });
    const { keys, done, runs, ...faults } = inspect(this.user.home, read, this.scratch);
    const starts = this.starts();
    for (const key of done) if (!this.startsWhenDone.has(key)) this.startsWhenDone.set(key, starts.get(key));
    this.runs = runs;
    expect({
      ...faults,
      lost: this.made.filter((key) => !keys.has(key)),
      undone: [...this.announced, ...this.startsWhenDone.keys()].filter((key) => !done.has(key)),
      ranAgain: [...this.startsWhenDone].filter(([key, count]) => starts.get(key) !== count),
      neverRan: [...done].filter((key) => !starts.has(key)),
    }).toEqual({ unrecorded: [], startedAfterDone: [], lost: [], undone: [], ranAgain: [], neverRan: [] });
    return keys;
  }

  async finish() {
    const server = await this.boot();
    const { status, cards } = await server.settled(this.swarm);
    expect(cards.filter((card) => card.status !== "done" || card.attempts !== 1)).toEqual([]);
    expect(status).toBe("done");
    await server.kill("SIGTERM");
    expect([...this.check()].sort()).toEqual(["first", "sketch", ...this.made].sort());
    expect(await this.orphans()).toEqual([]);
    expect(this.user.read("too-soon")).toBe("");
    expect(this.user.commands.map(({ stderr }) => stderr).join("")).not.toMatch(/error/i);
    Object.assign(this.totals, { acknowledged: this.made.length, done: cards.length, runs: this.runs.size });
  }

  /** A card that notes each of its starts, and whether it came before the end of a card that it waits for. */
  worker(key, command, more = {}) {
    const order = more.after ? `[ -e ended-${more.after} ] || echo ${key} >> too-soon; ` : "";
    return { key, run: `echo ${key} >> starts; ${order}${command}; : > ended-${key}`, attempts: 2, ...more };
  }

  async giveWork(server, life, dice) {
    for (let count = 0; count < 10; count++) {
      const after = count > 0 ? dice.maybe(0.5, `work-${life}-${dice.between(0, count - 1)}`) : undefined;
      const card = this.worker(`work-${life}-${count}`, `sleep 0.${dice.between(0, 2)}`, { after });
      await this.add(server, this.swarm, card);
    }
  }

  async scribble(server, writer) {
    for (let count = 0; ; count++)
      await this.add(server, this.sketch, { key: `draft-${writer}-${count}`, run: "true" });
  }

  async listen(server) {
    for await (const { event } of server.api.stream({}))
      if (event?.type === "card.done") this.announced.add(event.data.key);
  }

  add(server, { id }, card) {
    return this.send(server, { id, card, idempotencyKey: card.key });
  }

  async send(server, request) {
    this.unanswered.add(request);
    await server.api.addCard(request);
    this.unanswered.delete(request);
    this.made.push(request.card.key);
  }

  starts() {
    const counts = new Map();
    for (const key of this.user.read("starts").split("\n")) counts.set(key, (counts.get(key) ?? 0) + 1);
    return counts;
  }

  async orphans() {
    return (await listProcesses()).filter(({ run }) => run && this.runs.has(runOf(run)));
  }
}

/** The same home and kills, for cards that are set up, checked and merged in a repository. */
class MergeSiege extends Siege {
  repo = repositoryIn(this.user.root, { "README.md": "A project.\n", ".gitignore": "installed\n" });
  totals = { kills: 0, whileStarting: 0, withHelper: 0, resent: 0, setup: 0, working: 0, checking: 0, merging: 0 };

  async liveAndDie(life, dice) {
    const server = await this.boot();
    const plan = { dir: this.repo.dir, workspace: "worktree", setup: "echo ok > installed" };
    this.swarm ??= await server.start({ ...plan, cards: [this.worker("first")] });
    await this.retryInterrupted(server);
    const events = server.api.stream({ after: (await server.api.getSwarm({ id: this.swarm.id })).lastEventId });
    const unfinished = this.made.length - this.startsWhenDone.size;
    for (let count = 0; count < Math.max(1, 5 - unfinished); count++)
      await this.add(server, this.swarm, this.worker(`work-${life}-${count}`));

    // A delay alone would seldom meet a merge, which is a small part of a card's time.
    const cue = dice.pick(["card.started", "card.submitted", "card.checked", "card.checked", "card.done", "card.done"]);
    for await (const { event } of events) if (event?.type === cue) break;
    await sleep(dice.between(0, dice.pick([50, 500])));
    const alone = await this.kill(server.command.child, dice.chance(0.3));
    this.check();
    const read = (column) => column("SELECT stage FROM runs WHERE outcome IS NULL");
    for (const stage of inspect(this.user.home, read, this.scratch)) this.totals[stage]++;
    if (alone) await eventually(() => this.orphans()).toEqual([]);
    if (dice.chance(0.25)) await this.dieStarting(dice);
  }

  /** A command that was cut short asks a person, and so does the tenth loss of any other run. */
  async retryInterrupted(server) {
    for (const { id, status, waitingOn } of (await server.api.getSwarm({ id: this.swarm.id })).cards) {
      if (status !== "blocked") continue;
      expect(waitingOn.text).toMatch(/^(Its command was cut short|It was interrupted)/);
      await server.api.retryCard({ id });
    }
  }

  async finish() {
    const { repo, user } = this;
    const server = await this.boot();
    await this.retryInterrupted(server);
    const { cards, git } = await server.settled(this.swarm);
    expect(cards.filter((card) => card.status !== "done" || card.attempts !== 1)).toEqual([]);
    await server.kill("SIGTERM");
    const keys = [...this.check()].sort();
    const commits = repo.git("log", "--format=%x00%s", "--name-only", `main..${git.branch}`).split("\0").slice(1);
    const filesIn = (dir) => readdirSync(dir).filter((name) => name !== ".gitignore");
    expect({
      commits: commits.map((commit) => commit.replace(/:.*\s+/, " adds ").trim()).sort(),
      merges: repo.git("rev-list", "--merges", git.branch),
      worktrees: repo.worktrees(),
      branches: repo.branches(),
      left: [user.home.checkouts, user.home.workspaces].flatMap(filesIn),
      orphans: await this.orphans(),
    }).toEqual({
      commits: keys.map((key) => `${key} adds ${key}.txt`).sort(),
      ...{ merges: "", worktrees: 1, branches: ["main", git.branch], left: [], orphans: [] },
    });
    repo.git("fsck", "--connectivity-only");
    Object.assign(this.totals, { done: cards.length, runs: this.runs.size });
  }

  /** It fails its check if it is ever run again on the files that it left. */
  worker(key) {
    const run = `echo ${key} >> ~/project/starts; echo ${key} >> ${key}.txt; sleep 0.2`;
    return {
      key,
      title: "Add a file",
      run,
      check: 'test -e installed && test -z "$(sort /dev/null *.txt | uniq -d)" && sleep 0.1',
    };
  }
}

function unlessCutOff(error) {
  if (!(error instanceof Unreachable)) throw error;
}
