import { expect, test } from "vitest";
import { OWNER, READ_ONLY_TOKEN, REPO, STRANGER, tokenOf } from "../support/github";
import { eventually } from "../support/server";
import { boardOnGitHub, coding, pathWithGh, withPullRequest } from "./support";

const messageOf = (asked) => asked.then(() => "no error").catch(({ message }) => message);

test("each fault gives one message that names it, and asking again afterwards works", async () => {
  const board = await boardOnGitHub({ env: { PATH: pathWithGh("exit 1") } });
  const { api, github } = board;
  const { traffic } = github;
  const swarm = await board.finish([coding("a", "touch a")]);
  await github.openIssue({ title: "One" });
  const host = new URL(github.url).host;
  const expectBoth = async (message, repo = REPO) => {
    expect(await messageOf(api.fetchIssues({ github: repo }))).toEqual(message);
    expect(await messageOf(board.open(swarm, { repo }))).toEqual(message);
  };
  const useToken = (token) => Object.assign(board.env, { GH_TOKEN: token });

  await expectBoth(
    `There is no token for ${host}. Run \`gh auth login\`, or set GH_TOKEN where Muster's server starts.`,
  );
  useToken("dummy\ntoken");
  await expectBoth(`The token for ${host} has a space or an odd character in it. Copy it again.`);
  useToken("dummy-wrong");
  await expectBoth(`${host} does not accept the token. Run \`gh auth login\`, or renew GH_TOKEN.`);
  useToken(tokenOf(OWNER));
  await expectBoth(expect.stringContaining(`${host} has no repository olivia/none, or the token`), "olivia/none");
  traffic.limit(board.clock.now() + 600_000);
  await expectBoth(expect.stringMatching(/^The rate limit of \S+ is used up\. Try again at \d\d:\d\d UTC\.$/));
  traffic.limitSecondary();
  await expectBoth(expect.stringMatching(/^The rate limit of \S+ is used up\./));
  traffic.fail(503);
  await expectBoth(`${host} answered 503. Nothing is lost. Try again later.`);
  traffic.fail("cut");
  expect(await messageOf(board.open(swarm))).toMatch(
    /^\S+ cannot be reached: .+\. Nothing is lost\. Try again later\.$/,
  );
  expect([...github.origin.heads().keys()]).toEqual(["main"]);

  traffic.recover();
  useToken(READ_ONLY_TOKEN);
  expect(await messageOf(board.open(swarm))).toMatch(`The token lacks a right in ${REPO}: Resource not accessible`);
  useToken(tokenOf(OWNER));
  traffic.loseAnswer(/^POST .*\/pulls$/);
  expect(await messageOf(board.open(swarm))).toContain("cannot be reached");
  expect(await Promise.all([board.open(swarm), board.open(swarm)])).toMatchObject([{ number: 2 }, { number: 2 }]);
  expect(await github.pulls()).toHaveLength(1);
});

test("the loop shows a fault, asks nothing while the limit lasts, and then does what came meanwhile", async () => {
  const board = await withPullRequest([coding("a", "touch a")]);
  const { github, swarm, number, pushed } = board;
  const { traffic } = github;
  await github.comment(number, "[[touch asked]]");
  traffic.limit(board.clock.now() + 1_800_000);
  await board.look();
  expect((await board.following(swarm)).problem).toContain("The rate limit");
  const asked = traffic.requests.length;
  await board.pass(1700);
  expect(traffic.requests).toHaveLength(asked);

  traffic.fail(502, /^POST/);
  await board.look();
  await eventually(async () => (await board.following(swarm)).problem).toMatch("502");
  for (let look = 0; look < 6; look++) await board.look();
  expect(await board.following(swarm)).toMatchObject({ problem: expect.stringContaining("answered 502"), held: null });
  expect(traffic.requests.slice(asked).filter(({ status }) => status === 502)).toHaveLength(7);
  traffic.recover();
  await board.round(swarm);
  expect([pushed(), (await github.comments(number)).length]).toEqual([["a", "asked", "shared.txt"], 2]);
  expect(await board.following(swarm)).toMatchObject({ problem: null, rounds: 1 });
});

test("a token that is not told who may write says so, obeys no comment, and still mends a check", async () => {
  const board = await withPullRequest([coding("a", "touch a")], { env: { GH_TOKEN: tokenOf(STRANGER) } });
  const { github, swarm, number, pushed } = board;
  await github.comment(number, "[[touch asked]]");
  await github.failCheck(number, "test", "[[touch mended]]");
  await board.look();
  await board.settled(swarm);
  await board.round(swarm);
  await board.look();
  expect(pushed()).toEqual(["a", "mended", "shared.txt"]);
  expect((await board.following(swarm)).problem).toContain("Must have push access");
});

test("a push that the remote keeps refusing needs a person, and the fix is kept", async () => {
  const board = await withPullRequest([coding("a", "touch a")]);
  const { api, github, swarm, number, pushed, repo } = board;
  repo.write(".git/hooks/pre-push", "#!/bin/sh\necho Not today. >&2; exit 1\n", 0o755);
  await github.failCheck(number, "test", "[[touch mended]]");
  await board.look();
  await board.settled(swarm);
  for (let look = 0; look < 5; look++) await board.look();
  expect((await api.listNeeds({})).needs).toMatchObject([{ text: expect.stringContaining("Not today.") }]);

  repo.write(".git/hooks/pre-push", "#!/bin/sh\n");
  await board.open(swarm);
  await board.round(swarm);
  expect([pushed(), (await github.comments(number)).length]).toEqual([["a", "mended", "shared.txt"], 1]);
});
