import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { REPO, STRANGER, startGitHub } from "../support/github";
import { repositoryIn } from "../support/repository";
import { eventually, newUser } from "../support/server";
import { say, sayJson } from "./say";

const profiles = { coder: { command: "echo more >> work.txt; echo Wrote it." } };

async function setUp({ hasToken = true } = {}) {
  const github = await startGitHub();
  onTestFinished(() => github.stop());
  const user = newUser({ ...github.config, profiles }, hasToken ? github.env : {});
  const repo = repositoryIn(user.root);
  github.origin.adopt(repo.dir);
  user.dir = repo.dir;
  return { github, user, repo };
}

test("issues are printed with no server, chosen by label and milestone, and imported into one draft", async () => {
  const { github, user } = await setUp();
  const milestone = await github.milestone("v2");
  await github.openIssue({ title: "Count quantities", body: "It ignores them.", labels: ["go", "bug"], milestone });
  await github.openIssue({ title: "Round totals", labels: ["go"] });
  await github.openIssue({ title: "Some day" });
  github.block(2, 1);

  const printed = async (...args) => parse((await say(user, "import", ...args, "--print")).stdout).phases[0].cards;
  expect(await printed(`github:${REPO}`, "--label", "go")).toMatchObject([
    { key: "1", title: "Count quantities", prompt: "It ignores them.", url: `${github.url}/${REPO}/issues/1` },
    { key: "2", after: ["1"] },
  ]);
  expect(await printed(`${github.url}/${REPO}/issues`, "--label", "go", "--label", "bug")).toMatchObject([
    { key: "1" },
  ]);
  expect(await printed(`github:${REPO}`, "--milestone", "v2")).toMatchObject([{ key: "1" }]);
  expect(user.holder()).toBeUndefined();

  const command = ["import", `github:${REPO}`, "--label", "go", "--profile", "coder"];
  const draft = await sayJson(user, ...command, "--title", "Totals");
  expect(draft).toMatchObject({ status: "draft", title: "Totals", cards: [{ profile: "coder" }, { key: "2" }] });
  await github.label(3, "go");
  const again = await say(user, ...command);
  expect(again.stderr).toContain("Updated its draft.");
  expect(again.stdout).toContain(`3 cards. (${draft.id})`);
  expect((await sayJson(user, ...command, "--separate")).id).not.toBe(draft.id);
  expect((await say(user, "show", draft.cards[0].id)).stdout).toMatch(/From +http.*\/issues\/1\n/);
});

test("a faulty import names the word that is at fault", async () => {
  const { user } = await setUp();
  const refusals = [
    [["import", "github:shop"], "The repository must be OWNER/REPO"],
    [["import", "github:olivia/nothing", "--print"], "has no repository olivia/nothing"],
    [["import", `github:${REPO}`, "--label", "go", "bug"], "For several labels, repeat --label."],
    [["import", "tasks.md", "--label", "go"], "Leave them out for a file."],
    [["pr", "any", "--repo", "shop"], "--repo must be OWNER/REPO"],
  ];
  for (const [args, message] of refusals)
    expect(await say(user, ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("a shell's token that the running server lacks is told apart from having none", async () => {
  const { github, user } = await setUp({ hasToken: false });
  await user.serve();
  const command = ["import", `github:${REPO}`];
  expect((await say(user, ...command)).stderr).toContain("There is no token for 127.0.0.1");
  expect((await user.muster(command, github).ended).stderr).toContain("GH_TOKEN is set in this shell, but the server");
  expect((await say(user, "doctor")).stdout).toContain("✗ There is no token");
  expect((await user.muster(["doctor"], github).ended).stdout).toContain("✓ There is a token");
  expect(github.traffic.requests).toEqual([]);
});

test("a pull request is opened with no server running, and shown with its checks and rounds once there is one", async () => {
  const { github, user, repo } = await setUp();
  // Only an agent gets a worktree unasked, but protecting a file asks for one.
  repo.write("muster.yaml", "protect: [.github]");
  await say(user, "trust", "--yes");
  await github.openIssue({ title: "Count quantities" });
  const { id } = await sayJson(user, "import", `github:${REPO}`, "--profile", "coder");
  await say(user, "start", id);
  expect((await say(user, "watch", id)).stderr).toContain(`muster pr ${id}`);

  const opened = await say(user, "pr", id, "--draft");
  expect(opened.stdout).toMatch(
    /^Opened olivia\/shop#2, .* into main\.\nMerging it closes #1\.\nIt is a draft.*--no-draft/,
  );
  expect(opened.stderr).toContain("only while `muster serve` runs");
  const url = `${github.url}/${REPO}/pull/2`;
  expect(await sayJson(user, "pr", id)).toMatchObject({ url, number: 2, draft: true, created: false });

  await github.failCheck(2, "test", "It broke.");
  await github.review(2, "APPROVE");
  const server = await user.serve();
  await eventually(async () => (await server.api.getSwarm({ id })).pullRequest).toMatchObject({
    rounds: 1,
    fixing: false,
  });
  await github.check(2, "test", "success");
  await eventually(async () => (await say(user, "show", id)).stdout).toMatch(
    /Pull request\n {2}olivia\/shop#2 is open.*✓ test: passed\n {2}wendy approved\.\n {2}Round 1 of 3 is over\./s,
  );
  const ready = await say(user, "pr", id, "--no-draft");
  expect([ready.stdout.includes("draft"), ready.stderr.includes("Muster follows")]).toEqual([false, true]);
  expect((await say(user, "show", id)).stderr).toContain(`Its pull request is ${url}`);
});

test("a pull request says which flags make it a draft", async () => {
  const { user, repo } = await setUp();
  repo.commit({ "a.test.js": "test('a', () => {});\n" });
  const plan = { workspace: "worktree", profile: "cutter", cards: [{ title: "Cut", check: "true" }] };
  repo.write("../home/config.yaml", `${user.read("../home/config.yaml")}  cutter: { command: git rm a.test.js }\n`);
  const { id } = await sayJson(user, "run", user.write("../plan.yaml", { ...plan, dir: repo.dir }));
  expect(await say(user, "pr", id, "--repo", REPO, "--no-draft")).toEqual({
    code: 0,
    stdout: expect.stringContaining("It is a draft, because 1 card is flagged."),
    stderr: expect.stringContaining("1 commit of yours that origin/main lacks"),
  });
});

test("a saved plan shows its source, and starting it with nothing new is no failure", async () => {
  const { github, user } = await setUp();
  const source = { github: REPO, label: ["go"] };
  await say(user, "plans", "save", "intake", user.write("../intake.yaml", { source, profile: "coder" }));
  expect((await say(user, "plans", "list")).stdout).toContain("issues of olivia/shop labelled go");
  expect(parse((await say(user, "plans", "show", "intake")).stdout)).toMatchObject({ source, profile: "coder" });

  await github.openIssue({ title: "Trust me", labels: ["go"] }, STRANGER);
  expect(await say(user, "start", "intake")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^No issues of olivia\/shop labelled go are new\.\n#1 was not taken: /),
  });
  expect(await sayJson(user, "start", "intake")).toMatchObject({ nothingNew: true });
});
