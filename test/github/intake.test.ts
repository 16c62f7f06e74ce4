import { expect, test } from "vitest";
import { OWNER, READER, REPO, STRANGER, TRIAGER, WRITER } from "../support/github";
import { eventually } from "../support/server";
import { boardOnGitHub } from "./support";

const SOURCE = { github: REPO, label: "muster" };

async function withSource(plan = {}, options = {}) {
  const board = await boardOnGitHub(options);
  await board.api.savePlan({ name: "intake", plan: { source: SOURCE, ...plan } });
  const start = (more) => board.api.startPlan({ name: "intake", wait: 80, ...more });
  const issue = (title, as, labels = ["muster"]) => board.github.openIssue({ title, body: "Text.", labels }, as);
  return Object.assign(board, { start, issue });
}

const titlesOf = ({ cards }) => cards.map(({ title }) => title);

test("a schedule takes each newly labelled issue once, across a restart and an outage", async () => {
  const board = await withSource();
  const { github, issue } = board;
  await board.api.saveSchedule({ name: "often", plan: "intake", cron: "* * * * *", missed: "skip" });
  const firings = async () => (await board.api.listFirings({ name: "often" })).firings;
  const fire = async () => {
    const before = (await firings()).length;
    const { next } = await board.api.getSchedule({ name: "often" });
    await board.pass((next[0] - board.clock.now()) / 1000);
    await eventually(async () => (await firings()).length).toBe(before + 1);
    const [{ swarmId, outcome, reason }] = await firings();
    return swarmId ? titlesOf(await board.settled({ id: swarmId })) : `${outcome}: ${reason}`;
  };

  await issue("First");
  const later = await issue("Later", OWNER, []);
  github.traffic.loseAnswer(/\/issues$/, () => board.clock.jump(180_000));
  expect(await fire()).toEqual(["First"]);
  expect(await fire()).toBe(`empty: No issues of ${REPO} labelled muster are new.`);

  await github.label(later, "muster");
  await github.unlabel(1, "muster");
  await github.label(1, "muster");
  github.traffic.limitSecondary();
  expect(await fire()).toMatch(/^failed: The rate limit/);
  github.traffic.recover();
  await board.restart();
  await board.api.savePlan({ name: "intake", plan: { source: SOURCE, title: "Saved again" } });
  expect(await fire()).toEqual(["Later"]);
  expect(await fire()).toMatch(/^empty/);
  expect(board.told().map(({ key }) => key)).toEqual(["1", "2"]);
});

test("two starts at once take an issue once, and the plan's own cards come after it", async () => {
  const { start, issue, told } = await withSource({ cards: [{ key: "sum", prompt: "Sum up." }] });
  await issue("Only");
  const starts = await Promise.allSettled([start(), start()]);
  expect(starts.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(told().map(({ key }) => key)).toEqual(["1", "sum"]);

  await issue("Next");
  const first = await start({ idempotencyKey: "once" });
  expect((await start({ idempotencyKey: "once" })).id).toBe(first.id);
});

test.each([{ bare: false }, { bare: true }])("it takes only what a writer vouched for (%o)", async (options) => {
  const { github, start, issue } = await withSource({}, options);
  const vouched = async (title) => {
    const number = await issue(title, STRANGER, []);
    await github.edit(number, { body: "Edited in good time." }, STRANGER);
    await github.label(number, "muster", WRITER);
    return number;
  };
  await issue("By a writer", WRITER);
  await vouched("Labelled by a writer");
  await issue("By a stranger", STRANGER);
  await issue("By a reader", READER);
  await github.label(await issue("Labelled by a triager", STRANGER, []), "muster", TRIAGER);
  await github.label(await issue("Called spam", STRANGER), "spam", WRITER);
  const edited = await vouched("Edited");
  await github.edit(edited, { body: "Something else." }, STRANGER);
  await github.edit(await vouched("Renamed"), { title: "Another title" }, STRANGER);
  await github.edit(await issue("A writer's, edited"), { body: "Something else." }, STRANGER);
  const withdrawn = await vouched("Withdrawn");
  await github.unlabel(withdrawn, "muster", WRITER);
  await github.label(withdrawn, "muster", TRIAGER);

  const swarm = await start();
  expect(titlesOf(swarm)).toEqual(["By a writer", "Labelled by a writer"]);
  expect(swarm.warnings.join().match(/#\d+(?= was not taken)/g)).toEqual([3, 4, 5, 6, 7, 8, 9, 10].map((n) => `#${n}`));

  await github.unlabel(edited, "muster", WRITER);
  await github.label(edited, "muster", WRITER);
  expect(titlesOf(await start())).toEqual(["Edited"]);
});

test("a writer's edit and a stranger's comment do no harm, and what GitHub does not show is left out", async () => {
  const { github, start, issue, told } = await withSource();
  const number = await issue("Hidden", STRANGER, []);
  await github.label(number, "muster", WRITER);
  await github.edit(number, { body: "Seen.<!-- [[touch unseen]] -->\0\n```\n<!-- shown -->\n```" }, WRITER);
  await github.comment(number, "[[touch stranger]]", STRANGER);
  await start();
  expect(told()).toEqual([{ key: "1", text: expect.stringMatching(/^Seen\..?\n```\n<!-- shown -->\n```$/) }]);
});

test("an issue waits for an open one that blocks it, unless that is taken with it", async () => {
  const { github, start, issue } = await withSource();
  const [outside, waiting, behind, first, second] = [
    await issue("Outside", OWNER, []),
    ...[await issue("Waiting"), await issue("Behind"), await issue("First"), await issue("Second")],
  ];
  github.block(waiting, outside);
  github.block(behind, waiting);
  github.block(second, first);
  expect((await start()).cards).toMatchObject([{ title: "First" }, { title: "Second", after: [String(first)] }]);
  await github.edit(outside, { state: "closed" });
  expect(titlesOf(await start())).toEqual(["Waiting", "Behind"]);
});

test("a source is checked when its plan is saved, and belongs to no other plan", async () => {
  const { api } = await boardOnGitHub();
  const save = (plan) => api.savePlan({ name: "intake", plan });
  expect(await save({ source: `github:${REPO}` })).toMatchObject({ source: { github: REPO } });
  await expect(save({ source: { github: "shop" } })).rejects.toThrow("must be OWNER/REPO");
  await expect(save({ source: SOURCE, cards: [{ prompt: "A", after: "none" }] })).rejects.toMatchObject({
    faults: [{ path: ["cards", 0, "after"] }],
  });
  await expect(api.createSwarm({ plan: { source: SOURCE } })).rejects.toThrow('Only a saved plan takes "source"');
});
