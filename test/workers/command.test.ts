import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { card, cards } from "../support/board";
import { eventually, serve, until } from "../support/server";

const handOff = (handoff) => `echo '${JSON.stringify(handoff)}' > "$MUSTER_HANDOFF"`;
const byKey = ({ cards }) => Object.fromEntries(cards.map((each) => [each.key, each]));
const variables = (text) => Object.fromEntries(text.split("\n").map((line) => line.split(/=(.*)/, 2)));

test("a command gets its briefing as text and as a file, with its inputs and earlier errors", async () => {
  const server = await serve();
  const run = `cat > stdin; cp -f "$MUSTER_BRIEFING" briefing; echo try $MUSTER_ATTEMPT >&2; [ $MUSTER_ATTEMPT = 2 ]`;
  const { cards } = await server.run({
    goal: "Ship it.",
    cards: [
      { key: "plain", run: "echo '  from stdout  '; echo noise >&2" },
      { key: "rich", run: `echo ignored; ${handOff({ summary: "from a file", data: { n: 1 } })}` },
      { key: "join", title: "Join", prompt: "Join them.", run, after: ["plain", "rich"], attempts: 2 },
    ],
  });
  expect(JSON.parse(server.user.read("briefing"))).toEqual({
    goal: "Ship it.",
    card: { id: cards[2].id, key: "join", title: "Join", prompt: "Join them." },
    inputs: [
      { from: "plain", status: "done", summary: "from stdout", data: null, artifacts: [] },
      { from: "rich", status: "done", summary: "from a file", data: { n: 1 }, artifacts: [] },
    ],
    attempts: [{ error: "The command exited with code 1: try 1" }],
    feedback: [],
  });
  expect(server.user.read("stdin")).toMatch(/Ship it\..*from stdout.*from a file.*\{"n":1\}.*Join them\..*try 1/s);
});

test("a command sees Muster's variables and its own profile's secret, and no other", async () => {
  const config = { profiles: { deployer: { command: 'test "$DEPLOY_KEY" = "$(cat expected)"', env: ["DEPLOY_KEY"] } } };
  const server = await serve(config, { DEPLOY_KEY: "hush-deploy", OTHER_KEY: "hush-other", LANG: "C" });
  server.user.write("expected", "hush-deploy");
  const swarm = await server.run({ cards: [card("env", { run: "env" }), card("deploy", { profile: "deployer" })] });
  expect(swarm.status).toBe("done");

  const { summary } = swarm.cards[0].handoff;
  expect(variables(summary)).toMatchObject({
    PATH: `${server.user.home.bin}:${process.env.PATH}`,
    HOME: server.user.root,
    LANG: "C",
    MUSTER_CARD: "env",
    MUSTER_ATTEMPT: "1",
    MUSTER_BRIEFING: expect.stringMatching(/briefing\.json$/),
    MUSTER_HANDOFF: expect.stringMatching(/handoff\.json$/),
    MUSTER_URL: server.url,
    MUSTER_TOKEN: "[secret]",
  });
  expect(summary).not.toContain(server.token);
  const stored = ["", "-wal"].map((suffix) => readFileSync(server.user.home.database + suffix, "latin1"));
  const runs = await Promise.all(swarm.cards.map(async ({ id }) => (await server.api.getCard({ id })).runs[0]));
  const files = await Promise.all(runs.map(({ id }) => server.api.getBriefing({ id })));
  const logs = await Promise.all(runs.map(({ id }) => server.api.getTranscript({ id })));
  const exported = await (await server.api.exportSwarm({ id: swarm.id })).text();
  const shown = [summary, stored, files, logs, exported, server.command.stdout, server.command.stderr];
  expect(JSON.stringify(shown)).not.toContain("hush-");
});

test("a failure says how the command ended, or what is wrong with its handoff", async () => {
  const errors = {
    "echo out; echo no such module >&2; exit 3": "The command exited with code 3: no such module",
    [`: ${"x".repeat(2_000_000)}`]: "The command could not start: it is too long",
    "kill -KILL $$": "The command was killed by SIGKILL.",
    'echo done > "$MUSTER_HANDOFF"': "MUSTER_HANDOFF is not JSON",
    [handOff({ sumary: "x" })]: 'Unknown key "sumary". Did you mean "summary"?',
    'head -c 5000000 /dev/zero > "$MUSTER_HANDOFF"': "is larger than 4 MB",
    [`echo '{"data": ${"[".repeat(20_000)}${"]".repeat(20_000)}}' > "$MUSTER_HANDOFF"`]: "nested more than 200 deep",
    [handOff({ artifacts: ["nothing.md"] })]: '"nothing.md" does not exist',
    [handOff({ artifacts: ["."] })]: '"." is not a file',
    [handOff({ artifacts: ["../home/token"] })]: "is outside the workspace",
    [`ln -s ../home/token link; ${handOff({ artifacts: ["link"] })}`]: '"link" is outside the workspace',
  };
  const server = await serve();
  const { cards } = await server.run({ cards: Object.keys(errors).map((run) => ({ run })) });
  expect(cards.map(({ error }) => error)).toEqual(Object.values(errors).map((text) => expect.stringContaining(text)));

  const around = await server.run({ dir: server.user.root, cards: [{ run: handOff({ artifacts: ["home/token"] }) }] });
  expect(around.cards[0].error).toContain("is one of Muster's own files");
});

test("an artifact is kept as it was, whatever later cards do to the file", async () => {
  const server = await serve();
  const { cards } = await server.run({
    cards: [
      { key: "write", run: `mkdir out; echo first > out/report.md; ${handOff({ artifacts: ["out/report.md"] })}` },
      { run: "rm -r out", after: "write" },
    ],
  });
  expect(cards[0].handoff.artifacts.map((path) => readFileSync(path, "utf8"))).toEqual(["first\n"]);
});

test("exit 75 defers and uses no attempt, and a scratch workspace is the card's own across its runs", async () => {
  const server = await serve();
  const run = "if [ -e seen ]; then pwd; else touch seen; echo busy; exit 75; fi";
  const swarm = await server.run({ workspace: "scratch", cards: cards("c", 2, { run }) });
  for (const { id } of swarm.cards) {
    expect(await server.api.getCard({ id })).toMatchObject({
      attempts: 1,
      handoff: { summary: join(realpathSync(server.user.home.workspaces), id) },
      runs: [{ outcome: "deferred", detail: "busy" }, { outcome: "handed_off" }],
    });
  }
});

test("a flood of output is bounded in the handoff and the transcript, and its end is kept", async () => {
  const server = await serve();
  const { id, handoff } = await server.runCard({ run: "echo start; yes flood | head -c 30000000; echo finish" });
  expect(handoff.summary.length).toBeLessThan(300_000);
  expect(handoff.summary).toMatch(/^start\n.*characters left out.*finish$/s);
  const { runs } = await server.api.getCard({ id });
  const page = await server.api.getTranscript({ id: runs[0].id });
  expect(page.next).toBeLessThan(17 * 1024 * 1024);
  expect(page.entries.at(-1).text).toMatch(/finish\n$/);
});

test("while 50 workers flood their logs, the API answers and they can be cancelled", async () => {
  const server = await serve({ limits: { workers: 50 } });
  const swarm = await server.start({
    cards: cards("c", 50, { run: "echo >> up; until [ -e go ]; do sleep 0.5; done; echo >> up; yes" }),
  });
  await server.user.lines("up", 50);
  server.user.write("go");
  await server.user.lines("up", 100);
  const { runs } = await server.api.getCard({ id: swarm.cards[0].id });
  await eventually(async () => (await server.api.getTranscript({ id: runs[0].id })).entries.at(-1)?.text).toContain(
    "y",
  );
  expect((await server.api.getStatus({})).workers.busy).toBe(50);
  await server.api.cancelSwarm({ id: swarm.id });
  expect(await server.settled(swarm)).toMatchObject({ counts: { cancelled: 50 }, workers: { busy: 0 } });
});

test("commands that share a goal or inputs each read their own briefing whole, also from a new helper", async () => {
  const server = await serve();
  const run = 'cat > "$MUSTER_CARD.txt"';
  const reader = (key, after) => ({ key, title: key, prompt: `Be ${key}.`, run, after, check: "test -z $(cat)" });
  const fromNewHelper = `[ -e killed ] || { touch killed; kill -9 $PPID; sleep 60; }; ${run}`;
  const sources = ["x", "y"].map((key) => ({ key, run: `echo é${key}` }));
  const wanted = { a: "x", b: "x", c: "y", d: "x", e: "x" };
  const readers = Object.entries(wanted).map(([key, after]) => reader(key, after));
  Object.assign(readers[4], { run: fromNewHelper, attempts: 2, sandbox: false });
  const swarm = await server.run({ goal: "Ship it.", workers: 1, cards: [...sources, ...readers] });
  expect(swarm.status).toBe("done");
  for (const [key, from] of Object.entries(wanted)) {
    const start = `# Goal\n\nShip it.\n\n# Inputs\n\n## From ${from}\n\né${from}\n\n`;
    expect(server.user.read(`${key}.txt`).split(/(?<=\né.\n\n)/)).toEqual([
      start,
      expect.stringContaining(`Be ${key}.`),
    ]);
  }
});

test("50 handoffs of 100 KB reach one card: bounded on its input, and whole in its file", async () => {
  const server = await serve();
  const swarm = await server.run({
    phases: [
      { cards: cards("c", 50, { run: "yes x | tr -d '\\n' | head -c 100000" }) },
      { cards: [{ run: 'cat > stdin; cp "$MUSTER_BRIEFING" briefing' }] },
    ],
  });
  expect(swarm.status).toBe("done");
  const text = server.user.read("stdin");
  expect(text.length).toBeLessThan(420_000);
  expect(text.match(/more characters\. .*MUSTER_BRIEFING/g)).toHaveLength(50);
  const { inputs } = JSON.parse(server.user.read("briefing"));
  expect(inputs.map(({ summary }) => summary.length)).toEqual(Array(50).fill(100_000));
});

test("a run's token reads its own card and its inputs, and only while it runs", async () => {
  const server = await serve();
  const run = `echo $MUSTER_TOKEN > token; echo working; ${until("go")}`;
  const swarm = await server.start({ cards: [card("input"), card("other"), card("own", { run, after: "input" })] });
  const { input, other, own } = byKey(swarm);
  const [token] = await server.user.lines("token");
  const worker = createClient({ url: server.url, token });

  await eventually(async () => (await worker.getCard({ id: own.id })).activity).toBe("working");
  expect((await worker.getCard({ id: input.id })).status).toBe("done");
  const forbidden = { code: "forbidden" };
  await expect(worker.getCard({ id: other.id })).rejects.toMatchObject(forbidden);
  await expect(worker.createSwarm({ plan: { cards: [card("a")] } })).rejects.toMatchObject(forbidden);
  await expect(worker.markCardDone({ id: own.id })).rejects.toMatchObject(forbidden);
  await expect(worker.stream({}).next()).rejects.toMatchObject(forbidden);

  server.user.write("go");
  await server.settled(swarm);
  await expect(worker.getCard({ id: own.id })).rejects.toMatchObject({ code: "unauthenticated" });
});
