import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { withProgram } from "../support/acp-agent";
import { serveHere } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { newUser } from "../support/server";
import { boardOnRepository, keepBothSides, pair, resolving, shell } from "./support";

test("odd names, binary files, renames and deletions reach the user's branch", async () => {
  const { repo, finish, api } = await boardOnRepository({ files: { "old.txt": "one\ntwo\n", gone: "x", HEAD: "" } });
  const run = `mv old.txt 'né w.txt'; rm gone; printf '\\0\\1' > ./-rf; touch 'a"b' '*' "$(printf 'x\\ny')"`;
  const { id, cards } = await finish([{ run, owns: "**" }]);
  expect(cards[0].error).toBe(null);
  const { files } = await api.getSwarmDiff({ id });
  expect(files.map(({ path }) => path)).toEqual(["*", "-rf", 'a"b', "gone", "né w.txt", "x\ny"]);
  expect([files[1].binary, files[4].from]).toEqual([true, "old.txt"]);
  await api.mergeSwarm({ id });
  expect([repo.git("status", "--porcelain"), readFileSync(join(repo.dir, "-rf"), "utf8")]).toEqual(["", "\0\x01"]);
});

test.each([
  ["a deleted file that another card changed", "echo more >> shared.txt", "rm shared.txt"],
  ["a binary file", "printf '\\0a' > shared.txt", "printf '\\0b' > shared.txt"],
])("a conflict over %s is named", async (_, first, second) => {
  const { finish } = await boardOnRepository();
  const { cards } = await finish(pair(first, second));
  expect(cards[1].waitingOn).toEqual({ kind: "conflict", text: expect.stringContaining("in shared.txt") });
});

test("settings that are meant for a person's commits do not stop Muster's", async () => {
  const { repo, finish, api } = await boardOnRepository({ files: { "dos.txt": "a\r\n" } });
  const settings = [
    "core.autocrlf true",
    "core.safecrlf true",
    "commit.gpgSign true",
    "merge.ff only",
    "commit.cleanup strip",
  ];
  for (const setting of settings) repo.git("config", ...setting.split(" "));
  const { id, cards } = await finish(pair("echo a > a.txt", "echo '# b' | tee b.txt"));
  expect(cards.map(({ error }) => error)).toEqual([null, null]);
  expect(repo.git("log", "--format=%b", `muster/${id}`)).toContain("# b");
  expect((await api.getSwarmDiff({ id })).files.map(({ path }) => path)).toEqual(["a.txt", "b.txt"]);
});

test("a linked worktree with a detached HEAD will do, and its merge asks for a branch", async () => {
  const { repo, finish, api, dir } = await boardOnRepository();
  repo.git("worktree", "add", "--detach", join(dir, "linked"));
  const { id } = await finish([{ run: "touch a.txt" }], { dir: join(dir, "linked") });
  await expect(api.mergeSwarm({ id })).rejects.toThrow("Name the one to merge into");
  await api.mergeSwarm({ id, into: "main" });
  expect([repo.filesOn("main"), repo.git("status", "--porcelain")]).toEqual([["a.txt", "shared.txt"], ""]);
});

test("worktrees in a home within the repository are not among the user's changes", async () => {
  const user = newUser();
  const repo = repositoryIn(user.root);
  user.env.MUSTER_HOME = join(repo.dir, ".muster");
  const server = await user.serve();
  await server.run({ dir: repo.dir, workspace: "worktree", cards: [{ run: "touch a.txt", review: true }] });
  expect(repo.git("status", "--porcelain", "--untracked-files=all")).not.toContain("workspaces");
});

test("a new file beside copied ones is the card's work", async () => {
  const { repo, finish } = await boardOnRepository({ files: { "config/app.json": "" } });
  repo.write("config/secret.json", "SECRET");
  const { git } = await finish([{ run: "touch config/new.json; git add -f config; git commit -qm All" }], {
    copy: "config",
  });
  expect(repo.filesOn(git.branch)).toEqual(["config/app.json", "config/new.json"]);
});

describe("with a submodule", () => {
  async function withSubmodule(config) {
    const board = await boardOnRepository(config);
    const library = repositoryIn(mkdtempSync(join(board.dir, "library-")));
    library.commit({ "second.txt": "" });
    board.repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.dir, "lib");
    board.repo.commit({});
    const setup = "git -c protocol.file.allow=always submodule update --init";
    return { ...board, finish: (cards) => board.finish(cards, { setup }) };
  }

  test("work that would go with the worktree fails the attempt, and is kept", async () => {
    const { finish } = await withSubmodule();
    const { cards } = await finish([
      { run: "echo x >> lib/shared.txt" },
      { run: "cd lib; git commit -qm Local --allow-empty" },
      { run: "git init -q app; cd app; touch main.js; git add .; git commit -qm New" },
    ]);
    expect(cards.map(({ error }) => /in (\w+), which/.exec(error)?.[1])).toEqual(["lib", "lib", "app"]);
  });

  test("a card may move it to a published commit, and a card that started earlier does not move it back", async () => {
    const { repo, finish } = await withSubmodule();
    const [a, b] = pair("git -C lib checkout -q HEAD~1", "touch b.txt");
    const { status, git } = await finish([a, { ...b, check: "[ $MUSTER_ATTEMPT = 2 ]", attempts: 2 }]);
    expect([status, repo.git("rev-parse", `${git.branch}:lib`)]).toEqual([
      "done",
      repo.git("-C", "lib", "rev-parse", "HEAD~1"),
    ]);
  });

  const MOVE = "git -C lib checkout -q HEAD~1";
  const isMoved = (repo, { git }) =>
    repo.git("rev-parse", `${git.branch}:lib`) === repo.git("-C", "lib", "rev-parse", "HEAD~1");

  test("nor does one that resolves a conflict in another file", async () => {
    const [a, b] = pair(`${MOVE}; echo A > shared.txt`, "echo B > shared.txt");
    const { repo, finish } = await withSubmodule({ script: resolving(b.run, "echo AB > shared.txt") });
    const swarm = await finish([a, { key: "b", prompt: "Edit." }]);
    expect([swarm.status, isMoved(repo, swarm)]).toEqual(["done", true]);
  });

  test("nor does the parent of the card that moved it", async () => {
    const lead = inTurns({ calls: [call("delegate", { tasks: [{ prompt: "child" }] })] }, complete("Led."));
    const child = inTurns(shell(MOVE), complete("Moved."));
    const script = (request) => (request.card === "child" ? child : lead)(request);
    const { repo, finish } = await withSubmodule({ script, delegation: { sequential: true } });
    const swarm = await finish([{ prompt: "lead" }]);
    expect([swarm.status, isMoved(repo, swarm)]).toEqual(["done", true]);
  });

  test("two cards may each add another, which conflict in .gitmodules", async () => {
    const add = (path) => `git -c protocol.file.allow=always submodule add "$(git config submodule.lib.url)" ${path}`;
    const [a, b] = pair(add("one"), add("two"));
    const { repo, finish } = await withSubmodule({ script: resolving(b.run, keepBothSides(".gitmodules")) });
    const { git } = await finish([a, { key: "b", prompt: "Add." }]);
    expect(repo.filesOn(git.branch)).toEqual([".gitmodules", "lib", "one", "shared.txt", "two"]);
  });
});

test("an agent program works in its card's worktree", async () => {
  const board = await withProgram((turn) => turn.shell("echo hello > made.txt").then(() => turn.complete("Made.")));
  const repo = repositoryIn(board.dir);
  const { git } = await board.run({ dir: repo.dir, cards: [{ prompt: "Make it.", check: "test -s made.txt" }] });
  expect([repo.filesOn(git.branch), repo.git("status", "--porcelain")]).toEqual([["made.txt", "shared.txt"], ""]);
});

test("an external worker is given its card's worktree, and keeps it through a restart", async () => {
  const board = await serveHere({ profiles: { agent: { external: true } } });
  const repo = repositoryIn(board.dir);
  const swarm = await board.start({
    dir: repo.dir,
    workspace: "worktree",
    cards: [{ prompt: "Go.", check: "test -e made.txt" }],
  });
  const { run, workspace } = await board.api.claim({ profile: "agent", wait: 60 });
  writeFileSync(join(workspace, "made.txt"), "");
  await board.restart();
  await createClient({ url: board.server.url, token: run.token }).completeRun({ id: run.id });
  expect(repo.filesOn((await board.settled(swarm)).git.branch)).toEqual(["made.txt", "shared.txt"]);
});
