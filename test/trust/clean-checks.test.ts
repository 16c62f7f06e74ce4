import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { boardOnRepository } from "./support";

/** Cards that run one after another, each with this check. */
const inTurn = (check, ...runs) =>
  runs.map((run, at) => ({ key: `c${at}`, run, check, after: at > 0 ? `c${at - 1}` : [] }));
const statusesOf = ({ cards }) => cards.map(({ status }) => status);

describe("copy", () => {
  test.each([
    ["a relative link", () => "../core"],
    ["an absolute link", (repo) => join(repo.dir, "core")],
  ])("keeps %s to the repository's own code, so that a check reads the change", async (_, target) => {
    const { repo, finish } = await boardOnRepository({ files: { ".gitignore": "deps\n", "core/run.sh": "true\n" } });
    mkdirSync(join(repo.dir, "deps"));
    symlinkSync(target(repo), join(repo.dir, "deps/core"));
    const cards = inTurn("sh deps/core/run.sh", "touch a.txt", "echo false > deps/core/run.sh");
    expect(statusesOf(await finish(cards, { copy: ["deps"] }))).toEqual(["done", "failed"]);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("follows a link to what no checkout has, and a worker changes only the copy", async () => {
    const { repo, finish, dir } = await boardOnRepository();
    repo.write("../outside.env", "KEY");
    symlinkSync("../outside.env", join(repo.dir, ".env"));
    const { status } = await finish([{ run: "echo x > .env", check: "grep KEY .env" }], { copy: [".env"] });
    expect([status, readFileSync(join(dir, "outside.env"), "utf8")]).toEqual(["done", "KEY"]);
  });

  test("does not bring back a tracked file that the card deleted", async () => {
    const { finish } = await boardOnRepository({ files: { "config/app.json": "", "other.txt": "" } });
    const cards = inTurn("test -e config/app.json", "rm config/app.json");
    expect(statusesOf(await finish(cards, { copy: ["config"] }))).toEqual(["failed"]);
  });
});

describe("a warm checkout", () => {
  const files = { ".gitignore": "out/\n", "deps.txt": "left\n", "src/main.sh": "true\n" };
  const counted = (setup) => `case $PWD in */checkouts/*) echo >> ~/setups;; esac; mkdir out; ${setup}`;
  const setupsIn = (dir) => readFileSync(join(dir, "setups"), "utf8").length;

  test("is set up once, unless a card changes what the setup read, and goes with its swarm", async () => {
    const { finish, dir, home } = await boardOnRepository({ files });
    const runs = ["echo : >> src/main.sh", "touch src/new.sh", "echo right >> deps.txt", "touch src/last.sh"];
    const swarm = await finish(inTurn("cmp deps.txt out/deps", ...runs), { setup: counted("cp deps.txt out/deps") });
    expect([swarm.status, setupsIn(dir)]).toEqual(["done", 2]);
    await expect.poll(() => readdirSync(home.checkouts)).toEqual([".gitignore"]);
  });

  test.each([
    ["changes a source", "echo false > src/main.sh"],
    ["adds one", "echo false > src/z.sh"],
    ["adds one in a new folder", "mkdir src/z; echo false > src/z/z.sh"],
  ])("never passes on a build of other sources, when a card %s", async (_, run) => {
    const { finish } = await boardOnRepository({ files });
    const setup = counted("find src -name '*.sh' | sort | xargs cat > out/all.sh");
    expect(statusesOf(await finish(inTurn("sh out/all.sh", "touch a.txt", run), { setup }))).toEqual([
      "done",
      "failed",
    ]);
  });

  test("is set up again before a failure counts, since the setup may have missed a file that is new", async () => {
    const { finish } = await boardOnRepository({ files });
    const cards = inTurn("[ ! -e extra ] || test -e out/extra", "touch a.txt", "touch extra");
    expect((await finish(cards, { setup: counted("[ ! -e extra ] || cp extra out") })).status).toBe("done");
  });

  test("has an empty folder of the setup's that an earlier check removed", async () => {
    const { finish } = await boardOnRepository({ files });
    const cards = inTurn("rmdir out", "echo a >> deps.txt", "echo b >> deps.txt");
    expect((await finish(cards, { setup: "mkdir out" })).status).toBe("done");
  });

  test("has nothing of an earlier check", async () => {
    const { finish } = await boardOnRepository({ files });
    const litter = "touch litter out/litter; mkdir empty; echo x >> deps.txt";
    const clean = "[ ! -e litter -a ! -e out/litter -a ! -e empty ] && git diff --quiet && cmp deps.txt out/deps";
    const cards = inTurn(
      `${clean} && { ${litter}; [ ! -e b.txt ] || echo x >> out/deps; }`,
      "touch a.txt",
      "touch b.txt",
      "touch c.txt",
    );
    expect((await finish(cards, { setup: counted("cp deps.txt out/deps") })).status).toBe("done");
  });
});

test("a change that breaks the setup fails its check, which says so", async () => {
  const { finish } = await boardOnRepository();
  const { cards } = await finish(inTurn("true", "rm shared.txt"), { setup: "cat shared.txt" });
  expect(cards[0].error).toContain("because the setup `cat shared.txt` exited with code 1");
});

test("a check that checks out one of the user's branches does not get it moved", async () => {
  const { repo, finish } = await boardOnRepository();
  repo.git("branch", "mine");
  await finish(inTurn("git checkout -q mine", "touch a.txt", "touch b.txt"));
  expect(repo.git("rev-parse", "mine")).toBe(repo.git("rev-parse", "main"));
});
