import { expect, test } from "vitest";
import { call } from "../support/model-server";
import { afterMergeOf, afterStartOf, started } from "../trust/support";
import { night } from "./support";

const lines = (count) => `seq ${count} > answer; echo "wrote ${count}"`;
const profiles = {
  long: { command: lines(9) },
  short: { command: lines(2) },
  wrong: { command: "touch other" },
  idle: { command: "true" },
  leaky: { command: `echo "ghp_${"a1B2".repeat(9)}" > answer` },
};
const contest = (bestOf, more, options) =>
  night(
    [
      { key: "best", title: "Answer", bestOf, ...more },
      { key: "last", after: "best", run: "cat answer" },
    ],
    { profiles, ...options },
  );

test("the smallest passing change wins, and only that is merged", async () => {
  const { swarm, card, read, api, id, files, repo } = await contest(["long", "wrong", "leaky", "short"], {
    check: "test -e answer",
  });
  expect([swarm.status, swarm.flagged, files(), read("answer")]).toEqual(["done", 0, ["answer"], "1\n2"]);
  expect(swarm.cards.slice(2).map(({ profile, role, status }) => `${profile} ${role} ${status}`)).toEqual([
    "long runner_up cancelled",
    "wrong candidate failed",
    "leaky runner_up cancelled",
    "short winner done",
  ]);
  expect(await card("best")).toMatchObject({ trust: "verified", handoff: { summary: "wrote 2" } });
  expect((await card("best-1")).handoff.summary).toBe("wrote 9");
  for (const [key, added] of [
    ["best-1", 9],
    ["best", 2],
  ])
    expect((await api.getCardDiff({ id: id(key) })).files[0].added).toBe(added);
  expect((await api.listNeeds({})).needs).toEqual([]);
  await api.mergeSwarm({ id: swarm.id });
  expect(repo.git("log", "--format=%s", "main").split("\n")).toEqual(["best-4: Answer", "Begin"]);
});

test("one that changed nothing does not win by being smallest", async () => {
  expect((await contest(["idle", "long"])).read("answer")).toContain("9");
});

test("candidates start from one commit, and git shows them no rival", async () => {
  const look = "git log --all --format=%s | grep -c '^best' || true; ls";
  const { swarm } = await night(
    [
      { key: "best", bestOf: ["first", "second"], title: "Look" },
      { key: "other", run: `${afterStartOf("go")}; touch moved` },
    ],
    {
      profiles: {
        first: { command: `${started("go")}; ${afterMergeOf("other")}; touch mine` },
        second: { command: look },
      },
      plan: { workers: 2 },
    },
  );
  expect(swarm.cards.at(-1).handoff.summary).toBe("0\nshared.txt");
});

test("with none that passes it fails, and a retry runs them again", async () => {
  const { card, api, id, read, statuses } = await night([{ key: "best", bestOf: 2, run: "false" }]);
  expect((await card("best")).error).toContain("None of its 2 candidates passed");
  await api.editCard({ id: id("best"), run: lines(1) });
  await api.retryCard({ id: id("best") });
  expect([await statuses(), read("answer")]).toEqual([{ best: "done", "best-1": "done", "best-2": "cancelled" }, "1"]);
});

test("a judge sees the diffs under letters, and is not told whose each is", async () => {
  let seen = "";
  const script = ({ body }) => {
    seen = body.messages.find(({ role }) => role === "user").content;
    const winner = /## From (\w)\n\nwrote 9/.exec(seen)[1];
    return { calls: [call("complete", { winner, summary: "It is fuller." })] };
  };
  const { read, card } = await contest(["short", "long", "leaky"], { review: "agent" }, { script });
  expect(read("answer")).toContain("9");
  expect(seen).toContain("+9");
  expect(seen).not.toMatch(/short|long|leaky|ghp_|best-\d/);
  expect((await card("best")).verifiedBy).toContain("review");
});

test("a judge that finds none good enough leaves it to a person", async () => {
  const judge = {
    command: `muster show best-1 || muster show best || echo '{"summary":"Both bad.","data":{"winner":"none"}}' > $MUSTER_HANDOFF`,
  };
  const { card } = await contest(["short", "long"], { review: "judge" }, { profiles: { ...profiles, judge } });
  expect(await card("best")).toMatchObject({
    status: "review",
    waitingOn: { text: expect.stringContaining("Both bad.") },
  });
});

test("a person picks by approving a candidate, and swaps by approving another, until the merge", async () => {
  const { api, id, swarm, statuses, read, card, repo } = await contest(["short", "long", "wrong"], {
    review: true,
    check: "test -e answer",
  });
  expect((await api.listNeeds({})).needs.map(({ kind, cardId }) => [kind, cardId])).toEqual([["review", id("best")]]);
  await expect(api.approveCard({ id: id("best-3") })).rejects.toThrow("only one that has passed");
  await api.approveCard({ id: id("best-2") });
  expect([await statuses(), read("answer").length]).toMatchObject([
    { best: "done", last: "done", "best-1": "cancelled" },
    17,
  ]);

  for (const [key, other, size] of [
    ["best-1", "best-2", 2],
    ["best-2", "best-1", 9],
  ]) {
    await api.approveCard({ id: id(key) });
    expect(await statuses()).toMatchObject({ best: "done", [key]: "done", [other]: "cancelled" });
    expect([read("answer").split("\n").length, (await card("best")).handoff.summary]).toEqual([size, `wrote ${size}`]);
    expect(repo.git("rev-list", "--count", `main..${swarm.git.branch}`)).toBe("1");
  }
  expect((await card("last")).flags.map(({ kind }) => kind)).toEqual(["outdated"]);
  await api.mergeSwarm({ id: swarm.id });
  await expect(api.approveCard({ id: id("best-1") })).rejects.toThrow("has been merged into main");
});

test("a swap that would take other work with it is refused", async () => {
  const { api, id } = await night(
    [
      { key: "best", title: "Answer", bestOf: ["short", "long"] },
      { key: "last", after: "best", run: "sed -i s/2/two/ answer" },
    ],
    { profiles },
  );
  await expect(api.approveCard({ id: id("best-2") })).rejects.toThrow("The work of last is built on");
});

test("a flagged winner holds the merge until it, or its parent, is approved", async () => {
  const { api, id, swarm, now, card } = await contest(["leaky", "leaky"]);
  expect([swarm.status, swarm.flagged, (await card("best")).trust]).toEqual(["needs_you", 1, "flagged"]);
  await api.approveCard({ id: id("best") });
  expect((await now()).status).toBe("done");
});

test("a drop can be undone, and a retry after one has new candidates on the branch as it then is", async () => {
  const { api, id, statuses, files, read } = await night([
    { key: "a", run: "echo bad > a" },
    { key: "best", after: "a", bestOf: 2, run: "cp a answer" },
  ]);
  await api.dropCard({ id: id("best") });
  expect(files()).toEqual(["a"]);
  await api.undoDrop({ id: id("best") });
  expect([await statuses(), read("answer")]).toMatchObject([{ best: "done", "best-1": "done" }, "bad"]);
  await api.dropCard({ id: id("a") });
  await api.editCard({ id: id("a"), run: "echo good > a" });
  for (const key of ["a", "best"]) await api.retryCard({ id: id(key) });
  expect([await statuses(), read("answer")]).toMatchObject([
    { best: "done", "best-1": "cancelled", "best-3": "done" },
    "good",
  ]);
});

test("what a winner does after it has won is reviewed", async () => {
  const { api, id, statuses, read } = await night([{ key: "best", bestOf: 2, review: true, run: "echo x >> answer" }]);
  await api.approveCard({ id: id("best") });
  await statuses();
  await api.requestChanges({ id: id("best"), text: "More." });
  expect([await statuses(), read("answer")]).toMatchObject([{ "best-1": "review" }, "x"]);
  await api.approveCard({ id: id("best-1") });
  expect([await statuses(), read("answer")]).toMatchObject([{ best: "done" }, "x\nx"]);
});

test("the card keeps the files that it owns until its winner is merged", async () => {
  const { statuses, api, id, read } = await night([
    { key: "best", bestOf: 2, review: true, owns: "answer", priority: 1, run: "echo best >> answer" },
    { key: "next", owns: "answer", run: "echo next >> answer" },
  ]);
  expect(await statuses()).toMatchObject({ best: "review", next: "queued" });
  await api.approveCard({ id: id("best-2") });
  expect([await statuses(), read("answer")]).toMatchObject([{ next: "done" }, "best\nnext"]);
});

test("without git each has a scratch folder of its own, and a shared directory is refused", async () => {
  const { card, begin } = await night([{ key: "best", bestOf: 2, run: "mkdir once; echo $MUSTER_CARD" }], {
    plan: { workspace: "scratch" },
  });
  expect([(await card("best")).handoff.summary, (await card("best-2")).role]).toEqual(["best-1", "runner_up"]);
  await expect(begin([{ bestOf: 2, run: "true" }], { workspace: "dir" })).rejects.toThrow(
    "would all write straight into",
  );
});
