import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { call, complete, inTurns } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { serve } from "../support/server";
import {
  afterMergeOf,
  afterStartOf,
  boardOnRepository,
  keepBothSides,
  pair,
  resolving,
  shell,
  started,
} from "./support";

describe("a worktree swarm", () => {
  test("gives a card both its parents' commits, and leaves the user's checkout alone", async () => {
    const { repo, finish, api } = await boardOnRepository();
    repo.write(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n", 0o755);
    repo.write("draft.txt", "mine");
    const result = await finish([
      { key: "a", run: "echo a > a.txt; git add .; git commit -qnm 'By a'" },
      { key: "b", run: "git checkout -qb side; echo b > b.txt" },
      { key: "c", run: "cat a.txt b.txt", after: ["a", "b"] },
    ]);
    expect(result.cards[2].handoff.summary).toBe("a\nb");
    expect(result.warnings).toEqual([expect.stringContaining("draft.txt")]);
    expect([repo.branches(), repo.worktrees()]).toEqual([["main", `muster/${result.id}`, "side"], 1]);
    expect([repo.git("status", "--porcelain"), repo.filesOn("main")]).toEqual(["?? draft.txt", ["shared.txt"]]);
    expect((await api.getSwarmDiff({ id: result.id })).files.map(({ path }) => path)).toEqual(["a.txt", "b.txt"]);
    expect((await api.getCardDiff({ id: result.cards[1].id })).patch).toMatch(
      /^diff --git a\/b.txt b\/b.txt\n(.*\n){5}\+b\n$/,
    );
  });

  test("is the default in a repository only when an agent can write", async () => {
    const { finish } = await boardOnRepository({ profiles: { reader: { model: "local/m" } } });
    const kindFor = async (card) => (await finish([card], { workspace: undefined })).workspace;
    expect([await kindFor({ prompt: "Go." }), await kindFor({ prompt: "Go.", profile: "reader" })]).toEqual([
      "worktree",
      "dir",
    ]);
  });

  test("is refused outside a repository, and from a base that is not there", async () => {
    const { begin, dir } = await boardOnRepository();
    await expect(begin([{ run: "true" }], { dir })).rejects.toThrow("is not in a git repository");
    await expect(begin([{ run: "true" }], { base: "nowhere" })).rejects.toThrow('no branch, tag or commit "nowhere"');
  });

  test("prepares each worktree, in a subdirectory too, and commits nothing of that", async () => {
    const { repo, finish } = await boardOnRepository({ files: { "app/main.js": "" } });
    repo.write("app/.env", "SECRET");
    const cards = [
      { run: "cat .env installed > a.txt" },
      { run: "echo b > b.txt; git add -A .env b.txt; git commit -qm Careless" },
    ];
    const { id, status, warnings } = await finish(cards, {
      dir: join(repo.dir, "app"),
      copy: ".env",
      setup: "echo ok > installed",
    });
    expect([status, warnings]).toEqual(["done", []]);
    expect(repo.filesOn(`muster/${id}`)).toEqual(["app/a.txt", "app/b.txt", "app/main.js"]);
    expect(repo.git("log", "--oneline", `muster/${id}`, "--", "app/.env")).toBe("");
  });

  test("catches two changes that pass alone and fail together", async () => {
    const { repo, finish } = await boardOnRepository();
    const { id, cards } = await finish(
      pair("touch a.lock", "touch b.lock", { check: "test $(ls *.lock | wc -l) = 1" }),
    );
    expect(cards).toMatchObject([
      { status: "done" },
      { status: "failed", error: expect.stringContaining("not together") },
    ]);
    expect(repo.filesOn(`muster/${id}`)).toEqual(["a.lock", "shared.txt"]);
  });

  test("sends back a change outside a card's files, by name", async () => {
    const { finish } = await boardOnRepository();
    const run = "mkdir -p src; touch src/ok; if grep -q stray.txt; then rm stray.txt; else touch stray.txt; fi";
    expect((await finish([{ title: "Work", run, owns: "src", attempts: 2 }])).cards).toMatchObject([
      { status: "done", attempts: 2 },
    ]);
  });

  test("lets a child see its parent's work, and merges it back there", async () => {
    const lead = inTurns(
      shell("echo p > p.txt"),
      { calls: [call("delegate", { tasks: [{ prompt: "child" }] })] },
      shell("cat c.txt"),
      ({ last }) => complete(last),
    );
    const child = inTurns(shell("cp p.txt c.txt"), complete("Copied."));
    const script = (request) => (request.card === "child" ? child : lead)(request);
    const { repo, finish } = await boardOnRepository({ script, delegation: { sequential: true } });
    const { id, cards } = await finish([{ prompt: "lead" }], { workers: 1 });
    expect(cards[0].handoff.summary).toBe("Exit code 0.\np");
    expect([repo.filesOn(`muster/${id}`), repo.worktrees()]).toEqual([["c.txt", "p.txt", "shared.txt"], 1]);
  });
});

describe("nothing is lost", () => {
  test("of a failed or cancelled card: it is on the card's branch", async () => {
    const { repo, begin, api, dir } = await boardOnRepository();
    const swarm = await begin([
      { run: "echo x > failed.txt; exit 1" },
      { run: `echo y > cut.txt; ${started("b")}; sleep 600` },
    ]);
    await expect.poll(() => existsSync(join(dir, "b"))).toBe(true);
    expect((await api.getCardDiff({ id: swarm.cards[1].id })).files).toMatchObject([{ path: "cut.txt", added: 1 }]);
    await api.getCard({ id: swarm.cards[0].id, wait: 60 });
    await api.cancelSwarm({ id: swarm.id });
    await api.getSwarm({ id: swarm.id, wait: 60 });
    const branches = await Promise.all(swarm.cards.map(async ({ id }) => (await api.getCard({ id })).branch));
    expect(branches.map((branch) => repo.filesOn(branch)[0])).toEqual(["failed.txt", "cut.txt"]);
  });

  test("when the server is killed in the middle of an edit", async () => {
    const server = await serve();
    const repo = repositoryIn(server.user.root);
    const run = `echo half > edit.txt; echo >> "${server.user.dir}/began"; sleep 600`;
    const { id } = await server.start({ dir: repo.dir, workspace: "worktree", cards: [{ run }] });
    await server.user.lines("began");
    await server.kill();
    const [card] = (await (await server.user.serve()).settled({ id })).cards;
    expect(card.status).toBe("blocked");
    expect(readFileSync(join(server.user.home.scratch(card.id), "edit.txt"), "utf8")).toBe("half\n");
  });

  test("or merged twice, when the server dies between a merge and its record", async () => {
    const board = await boardOnRepository();
    const { id, cards } = await board.finish([{ run: "echo x >> shared.txt" }]);
    const tip = board.repo.git("rev-parse", `muster/${id}`);
    await board.server.close();
    const db = new Sqlite(board.home.database);
    db.exec(
      "UPDATE cards SET status = 'running'; UPDATE runs SET outcome = NULL; UPDATE swarms SET status = 'running'",
    ).close();
    await board.boot();
    expect((await board.rested(cards[0])).runs.map(({ outcome }) => outcome)).toEqual(["interrupted", "handed_off"]);
    expect(board.repo.git("rev-parse", `muster/${id}`)).toBe(tip);
  });

  test("of the user's directory, when a workspace is made to link to it", async () => {
    const { repo, finish } = await boardOnRepository();
    repo.write("draft.txt", "mine");
    const swap = `w="$PWD"; cd /; rm -rf "$w"; ln -s "${repo.dir}" "$w"`;
    const { cards } = await finish([{ run: `ln -s "${repo.dir}" link` }, { run: swap, attempts: 2 }]);
    expect(cards.map(({ status }) => status)).toEqual(["done", "failed"]);
    expect([repo.git("status", "--porcelain"), repo.git("branch", "--show-current")]).toEqual(["?? draft.txt", "main"]);
  });

  test("of its artifacts, when a worktree is cleaned up", async () => {
    const { finish, api } = await boardOnRepository();
    const [card] = (await finish([{ run: `echo r > r.md; echo '{"artifacts":["r.md"]}' > "$MUSTER_HANDOFF"` }])).cards;
    expect(existsSync((await api.getCard({ id: card.id })).workspace)).toBe(false);
    expect(readFileSync(card.handoff.artifacts[0], "utf8")).toBe("r\n");
    expect(await (await api.downloadArtifact({ id: card.id, index: 0 })).text()).toBe("r\n");
  });
});

describe("merging", () => {
  const edit = [{ run: "echo four >> shared.txt" }];

  test("keeps uncommitted work, and refuses rather than overwrite it", async () => {
    const { repo, finish, api } = await boardOnRepository();
    const { id } = await finish(edit);
    repo.commit({ "later.txt": "" });
    repo.write("shared.txt", "mine");
    repo.write("later.txt", "mine too");
    await expect(api.mergeSwarm({ id })).rejects.toThrow("overwrite your uncommitted work in shared.txt");
    repo.git("checkout", "shared.txt");
    expect((await api.mergeSwarm({ id })).git.merged).toMatchObject({ into: "main", pushed: false });
    expect(readFileSync(join(repo.dir, "shared.txt"), "utf8")).toContain("four");
    expect([repo.git("status", "--porcelain"), repo.worktrees()]).toEqual(["M later.txt", 1]);
  });

  test("names a conflict with the user's branch, and changes nothing", async () => {
    const { repo, finish, api } = await boardOnRepository();
    const { id } = await finish(edit);
    repo.commit({ "shared.txt": "rewritten\n" });
    await expect(api.mergeSwarm({ id })).rejects.toThrow("conflicts with main in shared.txt");
    expect([repo.git("status", "--porcelain"), repo.worktrees()]).toEqual(["", 1]);
  });

  test("takes the done cards of an unfinished swarm only when asked, or pushes instead", async () => {
    const { repo, finish, api, dir } = await boardOnRepository();
    const { id } = await finish([...edit, { run: "touch broken; false" }]);
    await expect(api.mergeSwarm({ id })).rejects.toThrow("its 1 done card");
    repo.git("init", "--bare", join(dir, "remote.git"));
    repo.git("remote", "add", "origin", join(dir, "remote.git"));
    await api.mergeSwarm({ id, partial: true, push: "origin" });
    expect(repo.git("ls-remote", "origin")).toContain(`muster/${id}`);
    expect(repo.git("log", "--oneline", "main").split("\n")).toHaveLength(1);
    await api.mergeSwarm({ id, partial: true });
    expect([repo.filesOn("main"), repo.git("show", "main:shared.txt")]).toEqual([
      ["shared.txt"],
      "one\ntwo\nthree\nfour",
    ]);
  });
});

test("a contract, three implementers and an integration check end with one clean branch", async () => {
  const register = (name) => `echo "${name}" >> index.txt; echo ${name} > ${name}.txt`;
  const ui = resolving(`${started("ui")}; ${afterMergeOf("api")}; ${register("ui")}`, keepBothSides("index.txt"));
  const docs = ({ briefing }) => shell(`echo ${briefing.includes("Say more.") ? "long" : "short"} > docs.txt`);
  const script = (request) => {
    if (request.card === "Review: docs") {
      const good = request.briefing.includes("+long");
      return complete(good ? "Good." : "Say more.", { verdict: good ? "approve" : "request_changes" });
    }
    if (request.card === "ui") return ui(request);
    return request.turn === 0 ? docs(request) : complete("Done.");
  };
  const board = await boardOnRepository({ script, profiles: { critic: { model: "local/m" } } });
  const api = `${afterStartOf("ui")}; [ $MUSTER_ATTEMPT = 1 ] || { ${register("api")}; }`;
  const phases = [
    { name: "Contract", mode: "sequential", cards: [{ key: "contract", run: "echo contract > index.txt" }] },
    {
      name: "Build",
      cards: [
        { key: "api", title: "API", run: api, check: "test -s api.txt", attempts: 2 },
        { key: "ui", prompt: "ui", check: "! grep '<<<' index.txt" },
        { key: "docs", prompt: "docs", review: "critic" },
      ],
    },
    { name: "Integrate", cards: [{ key: "all", run: "sort index.txt; cat docs.txt", check: "test -s ui.txt" }] },
  ];
  const { id, status, cards } = await board.finish(undefined, { phases });
  expect([status, cards.at(-1).handoff.summary]).toEqual(["done", "api\ncontract\nui\nlong"]);
  const outcomesOf = async (card) =>
    (await board.api.getCard({ id: card.id })).runs.map(({ outcome }) => outcome).join(" ");
  expect(await Promise.all(cards.slice(1, 4).map(outcomesOf))).toEqual([
    "failed handed_off",
    "conflicted handed_off",
    "handed_off changes_requested handed_off handed_off handed_off",
  ]);
  const { repo } = board;
  expect([repo.branches(), repo.worktrees(), repo.git("status", "--porcelain")]).toEqual([
    ["main", `muster/${id}`],
    1,
    "",
  ]);
  expect(repo.filesOn(`muster/${id}`)).toEqual(["api.txt", "docs.txt", "index.txt", "shared.txt", "ui.txt"]);
});
