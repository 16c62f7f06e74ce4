import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OWNER, REPO, tokenOf, WRITER } from "../support/github";
import { repositoryIn } from "../support/repository";
import { eventually, serve } from "../support/server";
import { boardOnGitHub, coding, openGitHub, PROFILES, pathWithGh, toldIn } from "./support";

const filesWith = (text, dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => readFileSync(file).includes(text));

test("a server that is killed as it answers does not answer again, and leaves its token nowhere", async () => {
  const github = await openGitHub();
  const env = { ...github.env, GITHUB_TOKEN: tokenOf(WRITER) };
  const first = await serve({ sandbox: false, profiles: PROFILES, ...github.config }, env);
  const { user } = first;
  const repo = repositoryIn(user.root);
  github.origin.adopt(repo.dir);
  const [setup, work, check] = ["setup", "work", "check"].map((name) => `env > ~/env-of-${name}`);
  const cards = [coding("a", `${work}; echo a > a`)];
  const { id } = await first.run({ dir: repo.dir, workspace: "worktree", profile: "coder", setup, check, cards });
  const { number, branch } = await first.api.openPullRequest({ id, repo: REPO });

  const killed = github.traffic.loseAnswer(/^POST .*\/comments$/, () => first.kill());
  await github.commentOnLine(number, { path: "a", line: 1, body: "[[echo b > a]]" });
  await killed;
  const second = await user.serve();
  await eventually(async () => (await second.api.getSwarm({ id })).pullRequest).toMatchObject({
    fixing: false,
    rounds: 1,
  });
  expect([(await github.lineComments(number)).length, toldIn(user.root).length]).toEqual([2, 2]);
  expect(github.origin.read(branch, "a")).toBe("b");

  await second.kill("SIGTERM");
  expect(new Set(github.traffic.requests.map(({ token }) => token))).toEqual(new Set([tokenOf(OWNER)]));
  expect(filesWith("PATH=", user.root).filter((file) => file.includes("env-of-"))).toHaveLength(3);
  expect(filesWith("dummy-token", user.root)).toEqual([]);
  expect(JSON.stringify(await Promise.all(user.commands.map(({ ended }) => ended)))).not.toContain("dummy-token");
});

test("with no token in the environment, the one that `gh` has for that host is used, and kept nowhere", async () => {
  const PATH = pathWithGh(`echo "$@" > ~/asked; echo ${tokenOf(OWNER)}`);
  const board = await boardOnGitHub({ env: { PATH, GITHUB_TOKEN: tokenOf(WRITER) } });
  const { github } = board;
  const swarm = await board.finish([coding("a", "touch a")]);
  const { number } = await board.open(swarm);
  expect((await github.pull(number)).user.login).toBe(WRITER);

  board.env.GITHUB_TOKEN = "";
  await github.failCheck(number, "test", "[[env > env.txt]]");
  await board.round(swarm);
  expect(await github.comments(number)).toMatchObject([{ user: { login: OWNER } }]);
  expect(readFileSync(join(board.dir, "asked"), "utf8")).toBe(`auth token --hostname ${new URL(github.url).host}\n`);
  for (const dir of [board.dir, board.home.root]) expect(filesWith("dummy-token", dir)).toEqual([]);
});
