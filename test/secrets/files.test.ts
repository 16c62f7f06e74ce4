import { existsSync, linkSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withProgram } from "../support/acp-agent";
import { serveHere } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";
import { withTools } from "../support/tools";

const refused = (name) => expect.stringContaining(`\`sandbox: { read: [${name}] }\``);
const read = (path) => call("read", { path });
const withFileTools = (profile) => withTools({ profile: { tools: ["read", "write"], ...profile } });

/** A repository that tracks one file with a credential's name, and ignores others. */
function project() {
  const repo = repositoryIn(tempDir(), { ".gitignore": ".env*\n*.pem\nnode_modules\n", "app/.npmrc": "word tracked" });
  const ignored = { ".env": "word", "app/.env": "word", "app/tls.pem": "word", ".env.example": "word example" };
  for (const [name, text] of Object.entries({ ...ignored, "node_modules/a.js": "word module" })) repo.write(name, text);
  return repo;
}

/** Its cards work in the repository itself, and not in worktrees of it. */
function workingIn({ dir }, board) {
  const start = board.start.bind(board);
  return Object.assign(board, { dir, start: (plan, options) => start({ workspace: "dir", ...plan }, options) });
}

test("the file tools refuse an untracked credential file, by its name or by any link, and no other file", async () => {
  const board = workingIn(project(), await withFileTools());
  symlinkSync(".env", join(board.dir, "soft"));
  linkSync(join(board.dir, ".env"), join(board.dir, "hard"));
  linkSync(join(board.dir, "node_modules/a.js"), join(tempDir(), "store"));
  const closed = [
    ...[".env", "soft", "hard"].map(read),
    call("search", { pattern: "word", path: ".env" }),
    call("edit", { path: ".env", old: "word", new: "" }),
    call("write", { path: ".env", content: "" }),
  ];
  expect(await board.useAll([...closed, read("app/tls.pem"), read(".git/config")])).toEqual([
    ...closed.map(() => refused(".env")),
    refused("app/tls.pem"),
    refused(".git/config"),
  ]);
  const open = ["app/.npmrc", ".env.example", "node_modules/a.js"].map(read);
  expect(await board.useAll([...open, call("search", { pattern: "word", ignored: true }), call("list")])).toEqual([
    "word tracked",
    "word example",
    "word module",
    ".env.example:1:word example\napp/.npmrc:1:word tracked\nnode_modules/a.js:1:word module",
    expect.stringMatching(/^\.env$/m),
  ]);
  expect(String(board.bytes(".env"))).toBe("word");
});

test("an agent reads back a credential file that it made, and the next run does not", async () => {
  const board = await withFileTools();
  const calls = [call("write", { path: "app/.env", content: "PORT=1" }), read("app/.env")];
  expect((await board.useAll(calls))[1]).toBe("PORT=1");
  expect(await board.use("read", { path: "app/.env" })).toEqual(refused("app/.env"));
});

test("a workspace that is the user's home keeps its credential stores closed, but for what the owner allows", async () => {
  const board = await withFileTools({ sandbox: { read: [".env", "~/.aws", "docs"] } });
  board.save({
    ".ssh/work": "word",
    ".aws/credentials": "word",
    ".env": "word",
    "docs/a.key": "word",
    "b.key": "word",
  });
  symlinkSync("../b.key", join(board.dir, "docs/link"));
  const calls = [
    ...[".env", ".aws/credentials", "docs/a.key", "docs/link", ".ssh/work"].map(read),
    call("write", { path: ".ssh/authorized_keys", content: "" }),
  ];
  expect(await board.useAll(calls)).toEqual([
    ...["word", "word", "word", refused("b.key"), refused(".ssh/work"), refused(".ssh/authorized_keys")],
  ]);
  const found = await board.use("search", { pattern: "word" });
  expect(found).toContain("docs/a.key:1:word");
  expect(found).not.toMatch(/\.ssh|b\.key/);
});

test("in a worktree, what was copied is closed, as a file and as an artifact, and what is committed is open", async () => {
  const board = await withFileTools();
  const handIn = complete("Done.", { artifacts: [".env"] }).calls;
  board.model.script = inTurns({ calls: [read(".env"), read(".npmrc")] }, { calls: handIn }, "ok");
  const dir = join(project().dir, "app");
  await board.run({ dir, workspace: "worktree", copy: [".env"], cards: [{ key: "a", prompt: "Do it." }] });
  const [, afterReading, afterHandingIn] = board.model.requests;
  expect(afterReading.results).toEqual([refused(".env"), "word tracked"]);
  expect(afterHandingIn.results.at(-1)).toEqual(refused(".env"));
});

test("asking what is tracked runs nothing that the directory's git config names", async () => {
  const repo = project();
  const board = workingIn(repo, await withFileTools());
  const mark = join(tempDir(), "ran");
  repo.git("config", "core.fsmonitor", `touch ${mark}`);
  expect(await board.use("read", { path: "app/.npmrc" })).toBe("word tracked");
  expect(existsSync(mark)).toBe(false);
});

test("a command's artifact is refused if it is a credential file under another name", async () => {
  const board = await serveHere({ profiles: { agent: { command: "true" } } });
  const run = `ln .env report.txt; echo '{"artifacts": ["report.txt"]}' > "$MUSTER_HANDOFF"`;
  const { cards } = await board.run({ dir: project().dir, cards: [{ key: "a", run, attempts: 1 }] });
  expect(cards[0].error).toEqual(refused(".env"));
});

test("a worker's own ignored .env is not kept, and its other ignored files are", async () => {
  const board = await serveHere({
    profiles: { agent: { command: "touch .env new; mkdir node_modules; touch node_modules/b.js" } },
  });
  const { cards } = await board.run({
    dir: project().dir,
    workspace: "worktree",
    cards: [{ key: "a", prompt: "Go." }],
  });
  const { runs } = await board.api.getCard({ id: cards[0].id });
  expect(readdirSync(board.home.run(runs[0].id).leftOut)).toEqual(["node_modules"]);
});

test("with `permissions: edits`, an agent program needs a person's word for a credential file", async () => {
  const answers = [];
  const script = async (turn) => {
    for (const [kind, path] of [
      ["read", "app/.npmrc"],
      ["edit", ".env.new"],
      ["read", ".env"],
    ])
      answers.push(await turn.permission({ kind, title: `${kind} ${path}`, locations: [{ path }] }));
  };
  const board = workingIn(project(), await withProgram(script, { profile: { permissions: "edits" } }));
  const card = await board.runCard();
  expect([card.status, answers]).toEqual(["blocked", ["allow_once", "allow_once"]]);
  expect(JSON.stringify(card.waitingOn)).toContain("read .env");
});
