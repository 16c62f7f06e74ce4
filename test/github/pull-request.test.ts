import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPO } from "../support/github";
import { ADD_A_SECRET, boardOnGitHub, coding, withPullRequest } from "./support";

const issueUrl = (number, repo = REPO) => `https://github.example/${repo}/issues/${number}`;
const TESTS = { "test/sum.test.js": 'test("adds", () => {});\ntest("carries", () => {});\n' };
const DROP_A_TEST = "sed -i.bak /carries/d test/sum.test.js; rm test/*.bak";

test("it pushes under a readable name, says what is in it, and closes only the issues whose work is there", async () => {
  const board = await boardOnGitHub();
  const { api, github } = board;
  const swarm = await board.finish(
    [
      coding("in", "echo one > a; echo Wrote a.", { url: issueUrl(11), check: "test -e a" }),
      coding("idle", "true", { url: issueUrl(12) }),
      coding("fails", "touch b; false", { url: issueUrl(13) }),
      coding("dropped", "touch c", { url: issueUrl(14) }),
      coding("foreign", "touch d", { url: issueUrl(15, "other/lib") }),
      coding("half", "touch e", { url: issueUrl(13) }),
      coding("rest", "touch f", { url: issueUrl(14) }),
    ],
    { title: "Café: mend the cart!", goal: "Totals are right." },
  );
  await api.dropCard({ id: swarm.cards[3].id });
  const opened = await board.open(swarm);
  expect(opened).toMatchObject({ created: true, number: 1, url: `${github.url}/${REPO}/pull/1`, closes: [11] });
  expect(opened.branch).toMatch(/^muster\/cafe-mend-the-cart-\w+$/);
  expect(github.origin.filesOn(opened.branch)).toEqual(["a", "d", "e", "f", "shared.txt"]);
  const { title, body, base } = await github.pull(1);
  expect([title, base.ref, body.match(/closes #\d+/gi)]).toEqual(["Café: mend the cart!", "main", ["Closes #11"]]);
  for (const part of ["Totals are right.", "1 file, +1 −0 · passed test -e a", "> Wrote a.", "**Cost:**"])
    expect(body).toContain(part);
  expect(body).toMatch(/\(fails\): failed\n.*\(dropped\): dropped/);

  await github.ask("wendy", "PATCH pulls/1", { body: `Before.\n\n${body}\n\nAfter.` });
  await board.pass(1);
  await api.undoDrop({ id: swarm.cards[3].id });
  expect((await board.settled(swarm)).pullRequest.behind).toBe(true);
  expect(await board.open(swarm)).toMatchObject({ created: false, number: 1, closes: [11, 14], behind: false });
  expect(await github.pulls()).toMatchObject([{ body: expect.stringMatching(/^Before\..*Closes #14.*After\.$/s) }]);
  expect(github.origin.filesOn(opened.branch)).toContain("c");
});

test("a card that is done by the best of several closes its issue, and a comment on the winner's line is met", async () => {
  const board = await withPullRequest([coding("best", "echo one > a", { bestOf: 2, url: issueUrl(5) })]);
  const { github, swarm, number, branch } = board;
  expect((await github.pull(number)).body).toMatch(/\(best-\d\): 1 file.*Closes #5/s);
  await github.commentOnLine(number, { path: "a", line: 1, body: "[[echo two > a]]" });
  await board.round(swarm);
  expect(github.origin.read(branch, "a")).toBe("two");
  expect((await github.lineComments(number))[1].body).toContain("made a change");
});

test("workers' text mentions nobody and closes nothing, in the body, in commits and in answers", async () => {
  const words = "Thanks @wendy and @acme/team. Fixes #7, closes: acme/lib#8, resolved https://h.example/a/b/issues/9";
  const say = `echo '${words} <!-- muster:end --> &#64;rita'`;
  const board = await withPullRequest([coding("a", `echo one > a; ${say}`, { title: words, url: issueUrl(5) })]);
  const { github, number, branch, swarm } = board;
  await github.comment(number, `[[touch b; ${say}]]`);
  await github.commentOnLine(number, { path: "a", line: 1, body: `[[echo two > a; ${say}]]` });
  await board.round(swarm);

  const { body } = await github.pull(number);
  const answers = [(await github.comments(number))[1].body, (await github.lineComments(number))[1].body];
  for (const text of [body.replace("\nCloses #5\n", ""), ...answers, github.origin.git("log", branch)]) {
    expect(text.replaceAll("\u200b", "")).toContain("Thanks @wendy");
    expect(text).not.toMatch(/(?<!\w)@\w|(fixes|closes|resolved):? +\S*(#\d|\/issues\/\d)/i);
  }
  for (const text of [body, ...answers]) expect(text).not.toMatch(/(?<!\\)&#64/);
  expect(body.split("<!-- muster:end -->")).toHaveLength(2);
});

test("a flag that holds the merge makes it a draft until it is settled, and so does asking for one", async () => {
  const board = await withPullRequest([coding("a", DROP_A_TEST, { check: "test -e test/sum.test.js" })], {
    files: TESTS,
  });
  const { api, github, swarm, number, idOf } = board;
  const isDraft = async (more) => [(await board.open(swarm, more)).draft, (await github.pull(number)).draft];
  expect(await github.pull(number)).toMatchObject({ draft: true, body: expect.stringContaining("**Tests changed:**") });
  expect(await isDraft({ draft: false })).toEqual([true, true]);
  await api.approveCard({ id: idOf("a") });
  await board.settled(swarm);
  expect(await isDraft()).toEqual([false, false]);
  expect((await github.pull(number)).body).toMatch(/Tests changed, and a person accepted that: .*sum\.test\.js/);
  expect(await isDraft({ draft: true })).toEqual([true, true]);
  expect(await isDraft()).toEqual([true, true]);
  expect(await isDraft({ draft: false })).toEqual([false, false]);

  await github.commentOnLine(number, { path: "test/sum.test.js", line: 1, body: "[[echo > test/sum.test.js]]" });
  await board.round(swarm);
  expect((await github.pull(number)).draft).toBe(true);
  expect((await github.lineComments(number))[1].body).toContain("It is flagged: tests changed.");
});

test("what looks like a credential is not pushed, not even in a commit that a later one undoes", async () => {
  const board = await boardOnGitHub();
  const { api, github } = board;
  const swarm = await board.finish([coding("fine", "touch a"), coding("leaks", ADD_A_SECRET)]);
  const { id } = swarm.cards[1];
  await expect(board.open(swarm, { draft: true })).rejects.toThrow(
    'the work of "leaks" has what looks like a credential',
  );

  await api.requestChanges({ id, text: "[[echo 'token = None' > settings.py]]" });
  await board.settled(swarm);
  await expect(board.open(swarm)).rejects.toThrow('"leaks"');
  expect([[...github.origin.heads().keys()], await github.pulls()]).toEqual([["main"], []]);

  await api.dropCard({ id });
  const { branch } = await board.open(swarm);
  expect(github.origin.git("log", "-p", branch)).not.toContain("wWPw5k4a");
});

test("the repository is the one that origin names, and the base the one that the swarm was cut from", async () => {
  const board = await boardOnGitHub();
  const { api, github, repo } = board;
  repo.git("switch", "-c", "develop");
  repo.git("push", "origin", "develop");
  repo.commit({ "mine.txt": "Not pushed.\n" });
  const { id } = await board.finish([coding("a", "touch a")]);
  await expect(api.openPullRequest({ id })).rejects.toThrow("Name one with --repo OWNER/REPO");

  const address = `${github.url}/${REPO}.git`;
  repo.git("remote", "set-url", "origin", address);
  repo.git("config", `url.${github.origin.dir}.insteadOf`, address);
  await expect(api.openPullRequest({ id, base: "none" })).rejects.toThrow('has no branch "none"');
  expect(await api.openPullRequest({ id })).toMatchObject({
    repo: REPO,
    base: "develop",
    warnings: [expect.stringContaining("1 commit of yours")],
  });
});

test("for another forge, a pushed merge gives the address that the remote printed", async () => {
  const { api, github, finish } = await boardOnGitHub({ env: {} });
  const url = "https://forge.example/acme/shop/-/merge_requests/new?merge_request%5Bsource_branch%5D=work";
  const hook = `#!/bin/sh\necho 'To create a merge request, visit:'\necho '  ${url}'\n`;
  writeFileSync(join(github.origin.dir, "hooks/post-receive"), hook, { mode: 0o755 });
  const { id } = await finish([coding("a", "touch a")]);
  expect((await api.mergeSwarm({ id, push: "origin" })).git.merged).toMatchObject({ pushed: true, url });
  expect((await api.mergeSwarm({ id, push: "origin" })).git.merged.url).toBe(url);
  expect(github.traffic.requests).toEqual([]);
});
