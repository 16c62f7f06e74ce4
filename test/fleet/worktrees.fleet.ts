import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate, serveHere, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { stallingProgram } from "../support/repository";
import { eventually, until } from "../support/server";
import { conflictsIn, resolving, shell } from "../trust/support";
import { onQueue, repositoryWithRemote, serveFleet } from "./support";

const branchOf = ({ id }) => `muster/${id}`;

test("cards on two machines are set up, checked and merged, and leave nothing behind", async () => {
  const repository = repositoryWithRemote({ "a.txt": "a\n", ".gitignore": ".env\n" });
  repository.write(".env", "SECRET=1\n");
  const command = "test -e installed && grep -q SECRET .env && ls *.txt > $MUSTER_CARD.txt && echo Listed the files";
  const board = await onQueue(await serveHere({ profiles: { agent: { command } } }), { args: ["--workers", "1"] });
  await board.addWorker("two", { args: ["--workers", "1"] });
  const check = `test -e installed && test -s $MUSTER_CARD.txt && pwd | grep -qv ${board.home.root}`;
  const cards = ["left", "right", "join"].map((key) => ({
    key,
    prompt: "Go.",
    check,
    after: key === "join" ? ["left", "right"] : [],
  }));
  const swarm = await board.run({
    dir: repository.dir,
    workspace: "worktree",
    setup: "touch installed",
    copy: [".env"],
    cards,
  });

  expect(swarm.cards.map(({ status, error }) => error ?? status)).toEqual(["done", "done", "done"]);
  expect(
    swarm.cards
      .slice(0, 2)
      .map(({ machine }) => machine)
      .sort(),
  ).toEqual(["one", "two"]);
  expect(repository.filesOn(branchOf(swarm))).toEqual([".gitignore", "a.txt", "join.txt", "left.txt", "right.txt"]);
  expect(repository.git("show", `${branchOf(swarm)}:join.txt`)).toContain("left.txt\nright.txt");
  expect(repository.git("log", "--format=%an %s: %b", branchOf(swarm))).toContain("Muster left: Go.: Listed the files");
  await eventually(repository.remoteRefs).toBe("");
  expect([repository.worktrees(), board.worker.stderr.includes("kept")]).toEqual([1, false]);
});

test("an agent resolves a conflict on its machine", async () => {
  const repository = repositoryWithRemote();
  const held = gate();
  const script = (request) => {
    if (conflictsIn(request).notes.length > 0)
      return resolving("", "grep '^<<<<<<<' shared.txt && echo both > shared.txt")(request);
    const slow = request.card === "Be slow";
    return inTurns(
      shell("echo $MUSTER_CARD > shared.txt"),
      slow ? held.before(complete("Done.")) : complete("Done."),
    )(request);
  };
  const board = await onQueue(await withAgent(script, { profile: { tools: ["shell"] } }));
  const swarm = await board.start({
    dir: repository.dir,
    cards: [
      { key: "slow", prompt: "Be slow" },
      { key: "quick", prompt: "Be quick" },
    ],
  });
  await held.reached;
  await board.rested(swarm.cards[1]);
  held.open();
  expect((await board.settled(swarm)).cards[0]).toMatchObject({
    status: "done",
    handoff: { summary: "Done." },
  });
  expect(repository.git("show", `${branchOf(swarm)}:shared.txt`)).toBe("both");
});

test("a candidate from a machine is whole, and is checked there on a clean checkout", async () => {
  const repository = repositoryWithRemote({ ".gitignore": "lib/\n.env\ndeps\n", "core/run.sh": "true\n" });
  repository.write(".env", "SECRET");
  mkdirSync(join(repository.dir, "deps"));
  symlinkSync("../core", join(repository.dir, "deps/core"));
  const commit = (text) => `echo ${text} > a.txt; git add -A; git commit -qm ${text}`;
  const scripts = {
    ignored: "mkdir lib; echo true > lib/util.sh; echo 'sh lib/util.sh' > core/run.sh",
    linked: "echo false > core/run.sh",
    older: `${commit("one")}; git checkout -q HEAD~1`,
    marked: `git checkout -qb side; ${commit("one")}; git checkout -q -; ${commit("two")}; git merge side; true`,
    careless: `git add -f .env; ${commit("fine")}`,
  };
  const command = `case $MUSTER_CARD in ${Object.entries(scripts)
    .map(([key, script]) => `${key}) ${script};;`)
    .join(" ")} esac`;
  const board = await onQueue(
    await serveHere({ profiles: { agent: { command, attempts: 1, check: "sh deps/core/run.sh" } } }),
  );
  const cards = Object.keys(scripts).map((key) => ({ key, prompt: "Go." }));
  const swarm = await board.run({ dir: repository.dir, workspace: "worktree", copy: [".env", "deps"], cards });
  expect(swarm.cards.map(({ error }) => error)).toEqual([
    expect.stringMatching(/lacks lib\/, .* A copy is kept in/s),
    expect.stringContaining("exited with code 1"),
    expect.stringContaining("older commit"),
    expect.stringContaining("a conflict in a.txt"),
    null,
  ]);
  expect(repository.git("diff", "--name-only", "main", branchOf(swarm))).toBe("a.txt");
  expect(repository.git("log", "--all", "--oneline", "--", ".env")).toBe("");
});

test("a child sees its parent's work, and the parent then sees the child's", async () => {
  const repository = repositoryWithRemote();
  const parent = inTurns(
    shell("echo plan > parent.txt"),
    { calls: [call("delegate", { tasks: [{ prompt: "Copy it" }] })] },
    shell("cat child.txt child.txt > sum.txt"),
    complete("Done."),
  );
  const child = inTurns(shell("cp parent.txt child.txt"), complete("Copied."));
  const settings = { profile: { tools: ["shell", "delegate"] }, delegation: { sequential: true } };
  const board = await withAgent((request) => (request.card === "Be a parent" ? parent : child)(request), settings);
  await onQueue(board, { args: ["--workers", "1"] });
  const swarm = await board.run({ dir: repository.dir, cards: [{ prompt: "Be a parent" }] });
  expect(swarm.status).toBe("done");
  expect(repository.git("show", `${branchOf(swarm)}:sum.txt`)).toBe("plan\nplan");
});

test("a card that is approved after its machine has gone is merged without one", async () => {
  const repository = repositoryWithRemote();
  const board = await onQueue(await serveHere({ profiles: { agent: { command: "echo new > new.txt" } } }));
  const swarm = await board.run({
    dir: repository.dir,
    workspace: "worktree",
    cards: [{ prompt: "Go.", review: true }],
  });
  board.worker.child.kill("SIGTERM");
  await board.worker.ended;
  await board.api.approveCard({ id: swarm.cards[0].id });
  expect((await board.settled(swarm)).status).toBe("done");
  expect(repository.filesOn(branchOf(swarm))).toContain("new.txt");
});

test("an approved card that may need its check again waits for room, and holds up no other merge", async () => {
  const repository = repositoryWithRemote();
  const command = `touch $MUSTER_CARD.txt; [ $MUSTER_CARD != slow ] || ${until("$DIR/go")}`;
  const board = await serveHere({ profiles: { agent: { command, check: "true", env: ["DIR"] } } });
  await onQueue(board, { env: { DIR: board.dir }, args: ["--workers", "1"] });
  const cards = [
    { key: "reviewed", prompt: "Go.", review: true, priority: 1 },
    { key: "quick", prompt: "Go." },
    { key: "slow", prompt: "Go.", after: "quick" },
  ];
  const swarm = await board.start({ dir: repository.dir, workspace: "worktree", cards });
  const [reviewed, , slow] = swarm.cards.map(({ id }) => ({ id }));
  await eventually(async () => (await board.api.getCard(slow)).machine).toBe("one");
  await board.api.approveCard(reviewed);
  expect((await board.api.getCard(reviewed)).waitingOn?.text).toContain("Waiting for room on the queue");
  await board.run({ cards: [{ run: "touch go" }] });
  expect((await board.settled(swarm)).status).toBe("done");
  expect((await board.api.getCard(reviewed)).runs.map(({ outcome }) => outcome)).toEqual(["handed_off", "handed_off"]);
});

test("a child that merges while its parent is being set up reaches it, and commits none of the setup", async () => {
  const repository = repositoryWithRemote();
  const held = gate();
  const parent = inTurns(
    { calls: [call("delegate", { tasks: [{ prompt: "Write it" }] })] },
    { calls: [call("ask", { question: "Go on?" })] },
    shell("cp child.txt seen.txt"),
    complete("Done."),
    complete("Done."),
  );
  const child = inTurns(shell("echo child > child.txt"), held.before(complete("Written.")));
  const settings = { profile: { tools: ["shell", "delegate"], env: ["DIR"] } };
  const board = await withAgent((request) => (request.card === "Be a parent" ? parent : child)(request), settings);
  await onQueue(board, { env: { DIR: board.dir } });
  const setup = `touch installed; if [ -e $DIR/hold ]; then touch $DIR/holding; ${until("$DIR/go")}; fi`;
  const swarm = await board.start({
    dir: repository.dir,
    setup,
    sandbox: { write: [board.dir] },
    cards: [{ prompt: "Be a parent" }],
  });
  await held.reached;
  await board.rested(swarm.cards[0]);
  writeFileSync(join(board.dir, "hold"), "");
  await board.api.answerCard({ id: swarm.cards[0].id, text: "Yes." });
  await eventually(() => existsSync(join(board.dir, "holding"))).toBe(true);
  held.open();
  await eventually(async () => (await board.api.getSwarm({ id: swarm.id })).cards[1].status).toBe("done");
  writeFileSync(join(board.dir, "go"), "");
  expect((await board.settled(swarm)).status).toBe("done");
  expect(repository.filesOn(branchOf(swarm))).toEqual(["child.txt", "seen.txt", "shared.txt"]);
});

test("a cancel does not wait for a slow git remote", async () => {
  const repository = repositoryWithRemote();
  const board = await onQueue(await serveHere({ profiles: { agent: { command: "true" } } }));
  const hook = `#!/bin/sh\ntouch ${board.dir}/pushing; ${until(`${board.dir}/go`)}`;
  writeFileSync(join(repository.remote, "hooks", "post-receive"), hook, { mode: 0o755 });
  const swarm = await board.start({ dir: repository.dir, workspace: "worktree", cards: [{ prompt: "Go." }] });
  await eventually(() => existsSync(join(board.dir, "pushing"))).toBe(true);
  await board.api.cancelSwarm({ id: swarm.id });
  await eventually(async () => (await board.api.getCard({ id: swarm.cards[0].id })).runs[0].outcome).toBe("cancelled");
  writeFileSync(join(board.dir, "go"), "");
  await eventually(repository.remoteRefs).toBe("");
});

test.each([
  ["timeout", "clean"],
  ["cancel", "clean"],
  ["cancel", "smudge"],
  ["shutdown of the board", "clean"],
  ["shutdown of the machine", "clean"],
])("a %s ends a %s filter that hangs on a machine", async (way, filter) => {
  const stall = stallingProgram(`filter.slow.${filter}`);
  const repository = repositoryWithRemote({
    ".gitattributes": "*.txt filter=slow\n",
    ...(filter === "smudge" && { "old.txt": "" }),
  });
  const board = await serveFleet({ profiles: { far: { command: "echo new > new.txt", attempts: 1 } } });
  const worker = await board.addWorker("one", { env: stall.env, args: ["--drain", "1s"] });
  const cards = [{ prompt: "Go.", timeout: way === "timeout" ? 10 : 600 }];
  const swarm = await board.start({ dir: repository.dir, workspace: "worktree", profile: "far", cards });
  const { id } = swarm.cards[0];
  await stall.reached();
  if (way === "cancel") await board.api.cancelCard({ id });
  if (way === "shutdown of the machine") {
    worker.child.kill("SIGTERM");
    await worker.ended;
  }
  if (way === "shutdown of the board") await board.kill("SIGTERM");
  else await eventually(async () => (await board.api.getCard({ id })).runs[0].outcome).not.toBeNull();
  await eventually(stall.survivors).toEqual([]);

  stall.release();
  if (way === "shutdown of the board") await board.comeBack();
  else if (way === "shutdown of the machine") await board.addWorker("two");
  // A command that had begun is not repeated unasked.
  if ((await board.settled(swarm)).status !== "done") await board.api.retryCard({ id });
  expect((await board.settled(swarm)).status).toBe("done");
  expect(repository.git("show", `${branchOf(swarm)}:new.txt`)).toBe("new");
});

test("a card on a machine finds that machine's own muster", async () => {
  const board = await onQueue(
    await serveHere({ profiles: { agent: { command: "muster --version && command -v muster" } } }),
  );
  expect((await board.runCard()).handoff.summary).toContain(board.worker.user.home.root);
});

test("finished work waits for a git remote that is down, and a missing remote is named", async () => {
  const repository = repositoryWithRemote();
  const board = await serveHere({
    profiles: { agent: { command: `echo >> $DIR/started; ${until("$DIR/go")}; touch new.txt`, env: ["DIR"] } },
  });
  await onQueue(board, { env: { DIR: board.dir } });
  repository.git("remote", "rename", "origin", "other");
  const swarm = await board.run({ dir: repository.dir, workspace: "worktree", cards: [{ prompt: "Go." }] });
  const [{ id, waitingOn }] = swarm.cards;
  expect(waitingOn.text).toContain('has no remote "origin"');

  repository.git("remote", "rename", "other", "origin");
  await board.api.retryCard({ id });
  await eventually(() => existsSync(join(board.dir, "started"))).toBe(true);
  renameSync(repository.remote, `${repository.remote}.away`);
  await board.run({ cards: [{ run: "touch go" }] });
  await eventually(async () => (await board.api.getCard({ id })).activity).toContain(
    "could not be brought back from one yet",
  );
  renameSync(`${repository.remote}.away`, repository.remote);
  expect((await board.rested({ id })).runs.map(({ outcome }) => outcome)).toEqual(["blocked", "handed_off"]);
  expect(repository.filesOn(branchOf(swarm))).toContain("new.txt");
});

test("work in a worktree outlasts the board being killed, and one that a killed worker left is kept", async () => {
  const repository = repositoryWithRemote();
  const command = `echo $$ > $MUSTER_CARD.txt; echo >> $DIR/$MUSTER_CARD; ${until("$DIR/go-$MUSTER_CARD")}`;
  const board = await serveFleet({
    temporal: { heartbeat: 10 },
    profiles: { far: { command, env: ["DIR"], attempts: 2 } },
  });
  const { user } = board;
  const worker = await board.addWorker("one", { env: { DIR: user.dir } });
  const cards = [
    { key: "a", prompt: "Go." },
    { key: "b", prompt: "Go.", after: "a" },
  ];
  const swarm = await board.start({ dir: repository.dir, workspace: "worktree", profile: "far", cards });
  await user.lines("a");
  await board.kill();
  user.write("go-a");
  await board.comeBack();
  await user.lines("b");
  worker.child.kill("SIGKILL");
  await worker.ended;
  const again = worker.user.muster(worker.child.spawnargs.slice(2));
  await user.lines("b", 2);
  user.write("go-b");
  expect((await board.settled(swarm)).status).toBe("done");
  expect(await user.lines("a")).toHaveLength(1);
  expect(repository.filesOn(branchOf(swarm))).toEqual(["a.txt", "b.txt", "shared.txt"]);
  const [, ref, clone] = /is kept in (\S+) of (.+)\.\n/.exec(again.stderr);
  expect(repository.git("--git-dir", clone, "ls-tree", "--name-only", ref)).toContain("b.txt");
});
