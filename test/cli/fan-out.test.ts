import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { homeAt } from "../../lib/system/home";
import { installation } from "../../lib/system/installation";
import { repositoryIn } from "../support/repository";
import { newUser, serve } from "../support/server";
import { tempDir } from "../support/temp";
import { say, sayJson } from "./say";

const example = (name) => join(installation.examples, name);
const profiles = {
  long: { command: "seq 9 > answer; echo Nine." },
  short: { command: "seq 2 > answer; echo Two." },
  leaky: { command: `echo "ghp_${"a1B2".repeat(9)}" > answer` },
};

async function inRepository() {
  const { user, api } = await serve({ profiles });
  const repo = repositoryIn(user.root);
  user.dir = repo.dir;
  return { user, api, repo };
}

test("examples/for-each.yaml runs, with each item below its parent", async () => {
  const { user } = await serve();
  const { code, stdout, stderr } = await say(user, "run", example("for-each.yaml"));
  expect(code).toBe(0);
  expect(stderr).toMatch(/fanned out +count: \d+ items/);
  expect(stdout).toMatch(/count +\[for each of find.files\].*\n.*count-1 +card.js: 8\n[\s\S]*total +\d+ lines in all/);
  expect((await say(user, "show", "count")).stdout).toMatch(/for each of find.files: (\d+) of \1 done[\s\S]*count-1/);
  expect((await say(user, "show", "count-1")).stdout).toContain("Item\n  card.js");
  expect((await say(user, "comment", "count-1", "Hm.")).stdout).toContain("send it back");
});

test("examples/best-of.yaml ends well, and its losers are no trouble", async () => {
  const { user, repo } = await inRepository();
  const { code, stdout, stderr } = await say(user, "run", example("best-of.yaml"));
  expect(code).toBe(0);
  expect(stdout).toMatch(/– slug-1 +\[runner-up\].*\n.*✓ slug-2 +\[winner, passed check\].*\n.*– slug-3 +\[out\]/);
  expect(stdout).toMatch(/is done.*: 2 done \(2 verified\)\./);
  expect(stderr).toMatch(/chosen +slug-2[\s\S]*swapped in with/);
  expect(stdout + stderr).not.toContain("cancelled");
  expect((await say(user, "list")).stdout).not.toMatch(/failed|cancelled/);

  expect((await say(user, "approve", "slug-1")).stdout).toMatch(/^Swapped in slug-1 for slug-2\..*swaps back/);
  const waited = await say(user, "wait", "slug");
  expect(waited).toMatchObject({ code: 0, stdout: "Collects the words in a loop.\n" });
  const [, id] = /`muster merge (\w+)` takes/.exec(waited.stderr);
  expect((await say(user, "wait", "slug-2")).code).toBe(0);
  await say(user, "watch", id);
  expect((await say(user, "merge", id)).code).toBe(0);
  expect(readFileSync(join(repo.dir, "slug.cjs"), "utf8")).toContain("words.push");
});

test("examples/chain.sh merges both cards", async () => {
  const bin = tempDir();
  symlinkSync(installation.bin, join(bin, "muster"));
  const user = newUser({}, { PATH: `${bin}:${process.env.PATH}`, TMPDIR: bin });
  user.program = ["sh"];
  const { code, stdout, stderr } = await say(user, example("chain.sh"));
  // The script's own home is the one whose background host has to be gone before the test clears up.
  user.home = homeAt(
    join(
      bin,
      readdirSync(bin).find((name) => name.startsWith("tmp.")),
      "home",
    ),
  );
  expect([code, stderr]).toEqual([0, expect.stringContaining("It starts from the work of greet")]);
  expect(stdout).toMatch(/hello\nHELLO\n$/);
});

test("a choice is put to a person with a command for each finalist, and a flagged loser holds nothing", async () => {
  const { user } = await inRepository();
  await say(user, "boards", "edit", "default", "--dir", ".");
  const added = await say(
    user,
    "add",
    "Answer",
    "--key",
    "best",
    "--best-of",
    "long,short,leaky",
    "--review",
    "--wait",
  );
  expect(added.code).toBe(3);
  for (const text of [added.stderr, (await say(user, "needs")).stdout, (await say(user, "show", "best")).stderr])
    expect(text).toMatch(/approve \w+ +# best-1, long;.*\n.*best-2, short;.*\n.*best-3, leaky, flagged: secret/);
  const { swarmId } = await sayJson(user, "show", "best");
  expect((await say(user, "show", swarmId)).stdout).not.toContain("is flagged");

  expect((await say(user, "approve", "best-1")).stdout).toMatch(/^Chose best-1 as the winner of best\./);
  expect(await say(user, "wait", "best")).toMatchObject({ code: 0, stdout: "Nine.\n" });
  expect((await say(user, "comment", "best-1", "Hm.")).stdout).toContain("send it back");
});

test("add takes a list by its card's key, and edit takes candidates as add does", async () => {
  const { user } = await serve({ profiles });
  await say(user, "add", "--key", "find", "--run", `echo '{"data":{"files":["x","y"]}}' > $MUSTER_HANDOFF`);
  const each = await sayJson(user, "add", "--each", "find.files", "--run", "echo $MUSTER_ITEM", "--wait");
  expect(each.handoff.data.results.map(({ summary }) => summary)).toEqual(["x", "y"]);

  await say(user, "add", "Answer", "--key", "best", "--run", "true", "--draft");
  expect((await sayJson(user, "edit", "best", "bestOf=3")).bestOf).toBe(3);
  expect((await sayJson(user, "edit", "best", "bestOf=long,short")).bestOf).toEqual(["long", "short"]);
  const refused = await say(user, "add", "Answer", "--best-of", "11");
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("from 2 to 10") });
});

test("a list past the bound is offered an answer, since a retry would only ask again", async () => {
  const server = await serve({ delegation: { maxCards: 1 } });
  const run = `echo '{"summary": "Two.", "data": {"files": [1, 2]}}' > "$MUSTER_HANDOFF"`;
  const { cards } = await server.run({
    cards: [
      { key: "find", run },
      { key: "do", run: "true", each: "find.files" },
    ],
  });
  expect((await say(server.user, "needs")).stdout).toContain(`muster answer ${cards[1].id}`);
});
