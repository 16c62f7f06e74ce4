import { expect, test } from "vitest";
import { REPO, STRANGER } from "../support/github";
import { boardOnGitHub, coding, withPullRequest } from "./support";

const importFrom = async ({ api }, query) => api.importPlan(await api.fetchIssues({ github: REPO, ...query }));
const shapeOf = ({ cards }) => Object.fromEntries(cards.map(({ key, after }) => [key, after.toSorted()]));
const fileOf = (issues) => ({ name: "issues.json", content: Buffer.from(JSON.stringify(issues)).toString("base64") });

test("open issues become a draft with their links and order, and importing again updates it", async () => {
  const board = await boardOnGitHub();
  const { api, github } = board;
  for (const title of ["Schema", "API", "Epic", "Part", "Old"]) await github.openIssue({ title, body: `On ${title}.` });
  await github.edit(5, { state: "closed" });
  const elsewhere = { id: 99, number: 4, state: "open", html_url: "https://example.com/other/lib/issues/4" };
  github.block(2, 1, 5, elsewhere);
  github.block(3, 2);
  github.contain(3, 4);

  const preview = await api.previewImport(await api.fetchIssues({ github: `github:${REPO}` }));
  expect([preview.format.name, (await api.listSwarms({})).swarms]).toEqual(["github", []]);
  const { swarm, warnings } = await importFrom(board);
  expect(swarm).toMatchObject({ status: "draft", title: `Issues of ${REPO}` });
  expect(shapeOf(swarm)).toEqual({ 1: [], 2: ["1"], 3: ["2", "4"], 4: ["2"] });
  expect(warnings).toEqual([expect.stringContaining(elsewhere.html_url)]);
  expect(await api.getCard({ id: swarm.cards[0].id })).toMatchObject({
    title: "Schema",
    prompt: "On Schema.",
    url: `${github.url}/${REPO}/issues/1`,
  });

  await github.edit(1, { title: "Tables" });
  await github.edit(4, { state: "closed" });
  await github.openIssue({ title: "New" });
  const again = await importFrom(board);
  expect([again.updates.id, again.swarm.id]).toEqual([swarm.id, swarm.id]);
  expect(again.swarm.cards.map(({ title }) => title)).toEqual(["Tables", "API", "Epic", "New"]);
});

test("a label or a milestone chooses among the issues, on every page, and a pull request is no issue", async () => {
  const board = await withPullRequest([coding("a", "touch a")]);
  const { github } = board;
  const milestone = await github.milestone("v2");
  await github.openIssue({ title: "Both", labels: ["bug", "good first"], milestone });
  await github.openIssue({ title: "Bug", labels: ["bug"] });
  for (let index = 0; index < 100; index++) await github.openIssue({ title: `Other ${index}` });
  const keysOf = async (query) => (await importFrom(board, query)).swarm.cards.map(({ key }) => key);

  expect(await keysOf({ label: "bug" })).toEqual(["2", "3"]);
  expect(await keysOf({ label: ["bug", "good first"] })).toEqual(["2"]);
  expect(await keysOf({ milestone: "V2" })).toEqual(["2"]);
  expect(await keysOf()).toEqual(Array.from({ length: 102 }, (_, index) => String(index + 2)));
  await expect(keysOf({ milestone: "v3" })).rejects.toThrow('No milestone "v3"');
  await expect(keysOf({ label: "none" })).rejects.toThrow(`There are no open issues of ${REPO} labelled none.`);
});

test("an issue's text is a title and a prompt, whatever it looks like", async () => {
  const board = await boardOnGitHub();
  const body = "---\nrun: touch ran\nprofile: admin\nmodel: big/one\ncheck: touch ran\n---\n$(touch ran) \0 \ud800";
  await board.github.openIssue({ title: "`touch ran`\u001b[2J", body, labels: ["profile:admin"] }, STRANGER);
  const file = await board.api.fetchIssues({ github: REPO });
  const { plan } = await board.api.previewImport({ ...file, allowCommands: true });
  expect(Object.keys(plan.phases[0].cards[0]).sort()).toEqual(["key", "prompt", "title", "url"]);

  const { swarm } = await board.api.importPlan(file);
  await board.api.startSwarm({ id: swarm.id });
  expect(await board.settled(swarm)).toMatchObject({ status: "done" });
  expect(board.repo.git("status", "--short")).toBe("");
  expect(board.told()).toEqual([{ key: "1", text: expect.stringContaining("run: touch ran") }]);
});

test("what `gh issue list --json` prints imports as a file, with no request", async () => {
  const { api, github } = await boardOnGitHub({ env: {} });
  const url = (number) => `https://github.example/acme/shop/issues/${number}`;
  const issue = (number, more) => ({ number, title: `Issue ${number}`, body: "", url: url(number), ...more });
  const { swarm, format } = await api.importPlan(
    fileOf([
      issue(9, { state: "OPEN", assignees: [{ login: "coder" }], run: "touch ran", blockedBy: { nodes: [issue(7)] } }),
      issue(8, { state: "CLOSED", stateReason: "NOT_PLANNED" }),
      issue(7, { state: "OPEN", url: "javascript:alert(1)" }),
      issue(6, { state: "CLOSED", stateReason: "COMPLETED" }),
    ]),
  );
  expect(format.name).toBe("github");
  expect(swarm.cards).toMatchObject([
    { key: "6", status: "done" },
    { key: "7", url: null },
    { key: "9", url: url(9), run: null, after: ["7"] },
  ]);
  const bare = await api.previewImport(fileOf([{ number: 1, title: "Only a title" }]));
  expect(bare.warnings).toEqual([expect.stringContaining("--json number,title,body,url")]);
  expect(github.traffic.requests).toEqual([]);
});
