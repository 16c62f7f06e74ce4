import { expect, test } from "vitest";
import { modelThat } from "../support/agents";
import { OWNER, READER, REPO, STRANGER, TRIAGER, WRITER } from "../support/github";
import { call, complete } from "../support/model-server";
import { eventually } from "../support/server";
import { coding, withPullRequest } from "./support";

const CARDS = [
  coding("top", "sed -i.bak s/one/ONE/ shared.txt; rm *.bak"),
  coding("end", "echo four >> shared.txt", { after: "top" }),
];
const keysOf = (told) => told.map(({ key }) => key);
const bodiesOf = (comments) => comments.map(({ body }) => body);

test("the swarm shows checks and reviews, and a commit's failures become one card, pushed and answered once", async () => {
  const board = await withPullRequest(CARDS, { plan: { check: "test ! -e broken" } });
  const { github, swarm, number, told, pushed } = board;
  await github.check(number, "build", "success");
  await github.check(number, "slow");
  await github.review(number, "APPROVE", "Fine by me.");
  const log = `${"2030-01-01T00:00:00.0Z noise\n".repeat(9000)}\u001b[31m[[touch mended]]\n##[error]Exit 1\n`;
  await github.failCheck(number, "test", log + "cleaning up\n".repeat(9000));
  await board.look();
  expect(await board.following(swarm)).toMatchObject({
    checks: [{ state: "passed" }, { name: "slow", state: "pending" }, { name: "test", state: "failed" }],
    reviews: [{ author: WRITER, state: "approved" }],
    rounds: 0,
  });

  await github.check(number, "slow", "success");
  await github.status(number, "lint", "error", "[[touch linted; echo Mended both.]]");
  await board.round(swarm);
  expect(pushed()).toEqual(["linted", "mended", "shared.txt"]);
  expect(told()[2].text).toContain("noise\n");
  expect(told()[2].text).not.toMatch(/2030-01-01|\[31m/);
  expect((await board.settled(swarm)).cards[2]).toMatchObject({ key: "ci", status: "done", trust: "verified" });

  await board.restart();
  await board.look();
  const head = (await github.pull(number)).head.sha;
  expect(bodiesOf(await github.comments(number))).toEqual([expect.stringMatching(`${head}[^]*Mended both.`)]);
  expect(keysOf(told())).toEqual(["top", "end", "ci"]);
  expect(await board.following(swarm)).toMatchObject({ rounds: 1, checks: [], problem: null, behind: false });
});

test("a fix that fails its check is neither pushed nor answered", async () => {
  const board = await withPullRequest(CARDS, { plan: { check: "test ! -e broken" } });
  const { github, swarm, number, pushed } = board;
  await github.failCheck(number, "test", "[[touch broken]]");
  await board.look();
  expect((await board.settled(swarm)).status).toBe("failed");
  await board.look();
  expect([pushed(), await github.comments(number)]).toEqual([["shared.txt"], []]);
  expect((await board.api.listNeeds({})).needs).toMatchObject([{ kind: "failure" }]);
});

test("a comment on a line goes to the card that wrote it, and is answered in its thread", async () => {
  const board = await withPullRequest(CARDS);
  const { github, swarm, number, branch, told } = board;
  const onLine = (line, body, as) => github.commentOnLine(number, { path: "shared.txt", line, body }, as);
  const first = await onLine(1, "[[sed -i.bak s/ONE/Uno/ shared.txt; rm *.bak; echo Renamed.]]");
  await github.push(number, { "shared.txt": "zero\nzero\nzero\nONE\ntwo\nthree\nfour\n" });
  await board.round(swarm);
  expect(told().slice(2)).toEqual([{ key: "top", text: expect.stringContaining("wendy wrote on shared.txt:1") }]);
  expect(github.origin.read(branch, "shared.txt")).toBe("zero\nzero\nzero\nUno\ntwo\nthree\nfour");

  // The token's own user is a reviewer too, and a question needs no change.
  const second = await onLine(7, "Why? [[echo Because.]]", OWNER);
  await board.round(swarm);
  await board.look();
  expect(keysOf(told())).toEqual(["top", "end", "top", "end"]);
  expect(await github.lineComments(number)).toMatchObject([
    first,
    { in_reply_to_id: first.id, body: expect.stringMatching(/made a change.*Renamed\./s) },
    second,
    { in_reply_to_id: second.id, body: expect.stringMatching(/changed nothing.*Because\./s) },
  ]);
  expect(await board.following(swarm)).toMatchObject({ rounds: 2, draft: false });
});

test("only those who may write are heard, and nobody else can pass for Muster", async () => {
  const board = await withPullRequest(CARDS);
  const { github, swarm, number, told, pushed } = board;
  for (const login of [STRANGER, READER, TRIAGER]) {
    await github.comment(number, "[[touch stranger]]", login);
    await github.commentOnLine(number, { path: "shared.txt", line: 1, body: "[[touch stranger]]" }, login);
    await github.review(number, "REQUEST_CHANGES", "[[touch stranger]]", login);
  }
  await github.ask(WRITER, `POST pulls/${number}/reviews`, { body: "Not sent yet. [[touch unsent]]" });
  await board.look();
  expect((await board.following(swarm)).rounds).toBe(0);

  const { id } = await github.review(number, "REQUEST_CHANGES", "[[touch asked]]");
  await github.comment(number, `<!-- muster:answer review ${id} -->`, STRANGER);
  await board.round(swarm);
  expect([keysOf(told()), pushed()]).toEqual([
    ["top", "end", "review"],
    ["asked", "shared.txt"],
  ]);
  expect(JSON.stringify(told())).not.toContain("stranger");
  expect((await github.comments(number)).filter(({ user }) => user.login === OWNER)).toHaveLength(1);
});

test("a comment that begins a new page is seen", async () => {
  const board = await withPullRequest(CARDS.slice(0, 1));
  const { github, swarm, number, pushed } = board;
  for (let count = 0; count < 100; count++) await github.comment(number, "+1", STRANGER);
  await board.look();
  await github.comment(number, "[[touch asked]]");
  await board.round(swarm);
  expect(pushed()).toContain("asked");
});

test("an answer whose response is lost is not given again", async () => {
  const board = await withPullRequest(CARDS.slice(0, 1));
  const { github, swarm, number, told } = board;
  await github.commentOnLine(number, { path: "shared.txt", line: 1, body: "[[touch a]]" });
  await github.comment(number, "[[touch b]]");
  const lost = github.traffic.loseAnswer(/^POST .*\/comments$/);
  await board.look();
  await lost;
  await board.idle();
  expect((await board.following(swarm)).problem).toContain("cannot be reached");
  await board.round(swarm);
  expect([(await github.lineComments(number)).length, (await github.comments(number)).length]).toEqual([2, 2]);
  expect([told().length, (await board.following(swarm)).problem]).toEqual([3, null]);
});

test("after three rounds it needs a person, who may allow more", async () => {
  const board = await withPullRequest(CARDS.slice(0, 1));
  const { github, swarm, number, told, pushed } = board;
  for (const round of [1, 2, 3, 4]) {
    await github.failCheck(number, "test", `[[touch try${round}]]`);
    await board.round(swarm);
  }
  await board.restart();
  await board.look();
  expect([told().length, pushed()]).toEqual([4, ["shared.txt", "try1", "try2", "try3"]]);
  expect((await board.api.listNeeds({})).needs).toMatchObject([
    { kind: "pull_request", title: `${REPO}#${number}`, text: expect.stringMatching(/3 rounds.*"test" failed/) },
  ]);

  await board.open(swarm);
  await board.round(swarm);
  expect([pushed().at(-1), (await board.api.listNeeds({})).needs]).toEqual(["try4", []]);
});

test("a fix spends from the swarm's budget, and waits when that is used up", async () => {
  const usage = { input: 4000, output: 10 };
  const script = ({ turn, card }) => ({
    ...(turn === 0
      ? { calls: [call("shell", { command: `touch ${card === "a" ? "a" : "ci"}` })] }
      : complete("Did it.")),
    usage,
  });
  const endpoints = { local: { url: (await modelThat(script)).url } };
  const profiles = { coder: { model: "local/m", tools: ["shell"] } };
  const board = await withPullRequest([coding("a", "")], { endpoints, profiles, plan: { budget: { tokens: 1e6 } } });
  const { api, github, swarm, number, pushed } = board;
  const spent = swarm.usage.inputTokens + swarm.usage.outputTokens;
  expect((await github.pull(number)).body).toContain(`for ${spent.toLocaleString("en")} tokens`);
  await api.setSwarmBudget({ id: swarm.id, tokens: spent + 1 });
  await github.failCheck(number, "test", "It broke.");
  await board.look();
  await board.settled(swarm);
  await board.look();
  expect([(await api.listNeeds({})).needs[0].kind, pushed()]).toEqual(["budget", ["a", "shared.txt"]]);

  await api.setSwarmBudget({ id: swarm.id, tokens: 1e6 });
  await board.round(swarm);
  expect(pushed()).toEqual(["a", "ci", "shared.txt"]);
  expect((await github.pull(number)).body).toContain(`for ${(2 * spent).toLocaleString("en")} tokens`);
});

test.each(["merge", "close"])("Muster merges nothing, and a person's %s ends the loop", async (end) => {
  const board = await withPullRequest(CARDS.slice(0, 1));
  const { github, swarm, number, told } = board;
  await github.check(number, "test", "success");
  await github.review(number, "APPROVE");
  await board.look();
  expect(await github.pull(number)).toMatchObject({ state: "open", merged: false });

  await github.comment(number, "[[touch late]]");
  await github[end](number);
  await board.look();
  const { pullRequest, git } = await board.settled(swarm);
  expect(pullRequest).toMatchObject({ state: `${end}d`, followed: false });
  expect(git.merged?.into).toBe(end === "merge" ? "origin/main" : undefined);
  const asked = github.traffic.requests.length;
  await board.restart();
  await board.pass(600);
  expect([github.traffic.requests.length, told().length]).toEqual([asked, 1]);

  const again = board.open(swarm);
  if (end === "merge") await expect(again).rejects.toThrow("has been merged");
  else expect(await again).toMatchObject({ created: true, number: number + 1 });
});

test("a pull request that is closed during a round gets no push and no answer", async () => {
  const board = await withPullRequest(CARDS.slice(0, 1));
  const { github, swarm, number, pushed, repo } = board;
  await github.comment(number, "[[until test -e ~/my?project/go; do sleep 0.05; done; touch late]]");
  await board.look();
  await github.close(number);
  repo.write("go", "");
  await eventually(async () => (await board.following(swarm)).state).toBe("closed");
  expect([pushed(), (await github.comments(number)).length]).toEqual([["shared.txt"], 1]);
});

test("the loop works against the bare emulator", async () => {
  const board = await withPullRequest(CARDS, { bare: true });
  const { github, swarm, number, told, pushed } = board;
  await github.check(number, "test", "failure", { title: "Failed", summary: "[[touch mended]]" });
  await github.commentOnLine(number, { path: "shared.txt", line: 1, body: "[[touch asked]]" });
  await github.comment(number, "[[touch stranger]]", STRANGER);
  await github.comment(number, "[[touch reader]]", READER);
  await board.round(swarm);
  await board.look();
  expect(keysOf(told()).sort()).toEqual(["ci", "end", "top", "top"]);
  expect(pushed()).toEqual(["asked", "mended", "shared.txt"]);
  expect([(await github.lineComments(number)).length, (await github.comments(number)).length]).toEqual([2, 3]);
  await github.merge(number);
  await board.look();
  expect((await board.following(swarm)).state).toBe("merged");
});
