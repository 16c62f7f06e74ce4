import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { withProgram } from "../support/acp-agent";
import { serveHere } from "../support/agents";
import { call } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { eventually, pathsIn } from "../support/server";
import { tempDir } from "../support/temp";
import { withTools } from "../support/tools";

const KEY = 'hush-"deploy"-0123';
const env = { DEPLOY_KEY: KEY, NODE_ENV: "production" };
const profile = { env: Object.keys(env), attempts: 1 };
const withCommand = (command) => serveHere({ profiles: { agent: { command, ...profile } } }, env);

/** The files of the home, its database among them, that have a secret in them. A workspace is the worker's own. */
async function leaksIn({ home }) {
  return (await pathsIn(home))
    .filter((name) => !/^(workspaces|checkouts)/.test(name) && statSync(join(home.root, name)).isFile())
    .filter((name) => readFileSync(join(home.root, name), "latin1").includes("hush-"));
}

test("what a command prints, hands off and leaves as an artifact is masked before anything has it", async () => {
  const handoff = "{ data: { [key]: [key] }, artifacts: ['out.txt', 'out.bin'] }";
  const board = await withCommand(`
    echo "$NODE_ENV $DEPLOY_KEY"; echo "$DEPLOY_KEY" >&2
    printf 'caf\\351 %s' "$DEPLOY_KEY" > out.txt; chmod +x out.txt; printf '\\0\\377m' > out.bin
    "${process.execPath}" -p "key = process.env.DEPLOY_KEY, JSON.stringify(${handoff})" > "$MUSTER_HANDOFF"`);
  const { summary, data, artifacts } = (await board.runCard()).handoff;
  expect([summary, data]).toEqual(["production [secret]", { "[secret]": ["[secret]"] }]);
  expect(artifacts.map((file) => readFileSync(file, "latin1"))).toEqual(["café [secret]", "\0ÿm"]);
  expect(statSync(artifacts[0]).mode & 0o100).toBe(0o100);
  expect(await leaksIn(board)).toEqual([]);
});

test("a secret that comes in two pieces shows in neither the live line nor the error", async () => {
  const board = await withCommand(`
    printf 'Using %.8s' "$DEPLOY_KEY"; until [ -e go ]; do sleep 0.02; done; echo "\${DEPLOY_KEY#????????}"; exit 1`);
  const card = await board.startCard();
  await eventually(async () => (await board.api.getCard({ id: card.id })).activity).toBe("Using");
  await board.run({ cards: [{ key: "go", run: "touch go" }] });
  expect((await board.rested(card)).error).toBe("The command exited with code 1: Using [secret]");
  expect(await leaksIn(board)).toEqual([]);
});

test("a handoff file that is not JSON is not quoted", async () => {
  const board = await withCommand('echo "{\\"summary\\": $DEPLOY_KEY}" > "$MUSTER_HANDOFF"');
  expect((await board.runCard()).error).toContain("is not JSON");
  expect(await leaksIn(board)).toEqual([]);
});

test("the values of a copied .env, and of one that the setup made, reach no output and no commit message", async () => {
  const board = await serveHere({});
  const repo = repositoryIn(tempDir(), { ".gitignore": ".env\n.env.local\n", ".env.test": "API_KEY=for-all-to-see" });
  repo.write("a/b/c/.env", "DEBUG=true\nHOST=localhost\n  # The key\nexport STRIPE='hush-copied-0123'\n");
  const setup = "cat a/b/c/.env; printf 'DB_PASSWORD=%s-made\\n' hush > .env.local";
  const run = "cat a/b/c/.env .env.local .env.test | grep = | tr '\\n' ' '; touch new";
  const cards = [{ key: "a", run, check: "cat .env.local" }];
  const swarm = await board.run({
    profile: undefined,
    dir: repo.dir,
    workspace: "worktree",
    copy: ["a/b/c/.env"],
    setup,
    cards,
  });
  const summary = "DEBUG=true HOST=localhost export STRIPE='[secret]' DB_PASSWORD=[secret] API_KEY=for-all-to-see";
  expect(swarm.cards[0]).toMatchObject({ status: "done", handoff: { summary } });
  expect(repo.git("log", "--all")).toContain("STRIPE='[secret]'");
  expect(await leaksIn(board)).toEqual([]);
});

test("a model is given no secret by its tools, and cannot write the mask over one", async () => {
  const board = await withTools({ env, profile: { env: profile.env } });
  board.save({ ".env.local": "PORT=3000\nSESSION=hush-lying-about", "notes.txt": `key: ${KEY}` });
  const results = await board.useAll([
    call("shell", { command: "cat .env.local" }),
    call("read", { path: "notes.txt" }),
    call("search", { pattern: "key" }),
    call("write", { path: "notes.txt", content: "Key: [secret]" }),
  ]);
  expect(results).toEqual([
    "Exit code 0.\nPORT=3000\nSESSION=[secret]",
    "key: [secret]",
    "notes.txt:1:key: [secret]",
    expect.stringContaining("would destroy"),
  ]);
  expect(await leaksIn(board)).toEqual([]);
});

test("an agent program's words, tool calls and questions are masked, even a letter at a time", async () => {
  const script = async (turn) => {
    const { DEPLOY_KEY, MUSTER_TOKEN } = turn.env;
    for (const letter of `It is ${DEPLOY_KEY} and ${MUSTER_TOKEN}, hm`) await turn.say(letter);
    await turn.tell("tool_call", { toolCallId: "1", title: "env", status: "completed", rawOutput: { DEPLOY_KEY } });
    await turn.call("ask", { question: `Is ${DEPLOY_KEY} right?` });
  };
  const board = await withProgram(script, { env, profile });
  const card = await board.runCard();
  expect(JSON.stringify(card.waitingOn)).toContain("Is [secret] right?");
  const entries = await board.transcript(card);
  const said = entries.flatMap(({ kind, text }) => (kind === "text" ? text : []));
  expect(said.join("")).toBe("It is [secret] and [secret], hm");
  expect(entries.find((entry) => entry.call).call.output).toBe('{"DEPLOY_KEY":"[secret]"}');
  expect(await leaksIn(board)).toEqual([]);
});

test("what an external worker sends with its run's token is masked", async () => {
  const profiles = { agent: { external: true, delegates: ["deployer"] }, deployer: { command: "true", ...profile } };
  const board = await serveHere({ profiles }, env);
  const card = await board.startCard();
  const { id, token } = (await board.api.claim({ profile: "agent", wait: 60 })).run;
  const api = createClient({ url: board.server.url, token });
  await api.heartbeatRun({ id, activity: `Trying ${KEY}` });
  await api.delegate({ profile: "deployer", tasks: [{ prompt: `Deploy with ${KEY}` }], wait: 60 });
  await api.completeRun({ id, summary: `Used ${KEY}`, data: { token } });
  expect((await board.rested(card)).handoff).toMatchObject({ summary: "Used [secret]", data: { token: "[secret]" } });
  expect(await leaksIn(board)).toEqual([]);
});

test("a .env whose lines end in a bare carriage return is read too", async () => {
  const board = await serveHere({});
  writeFileSync(join(board.dir, ".env"), "DEBUG=true\rAPI_KEY=hush-old-mac-0123\r");
  const { cards } = await board.run({ profile: undefined, cards: [{ title: "Print", run: "echo hush-old-mac-0123" }] });
  expect(cards[0].handoff.summary).toBe("[secret]");
});
