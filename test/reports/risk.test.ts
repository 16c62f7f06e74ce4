import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { reportMarkdown } from "../../lib/contract/report-markdown";
import { coding, DROP_A_TEST, serveOnRepository } from "../support/doubts";

test("results come by risk, each with the facts that git and its checks give", async () => {
  const { server, repo, planOf } = await serveOnRepository();
  const { id, cards } = await server.run(
    planOf([
      { key: "small", run: "seq 2 > a.txt; echo > test/new.test.js", check: "test -e a.txt" },
      { key: "unwanted", run: "seq 500 > d.txt" },
      { key: "big", run: "seq 400 > b.txt" },
      coding("word", "echo > c.txt"),
      coding("cheat", DROP_A_TEST, { check: "true" }),
      { key: "fails", run: "false", attempts: 1 },
    ]),
  );
  await server.api.dropCard({ id: cards[1].id });
  await server.settled({ id });
  const report = await server.api.getReport({ id });
  const { commit } = await server.api.getCardDiff({ id: cards[0].id });
  expect(report.results).toMatchObject([
    { key: "fails", risk: "decision", checks: [] },
    { key: "cheat", risk: "flagged", change: { files: 1, added: 0, removed: 1, testFiles: 1 } },
    { key: "word", risk: "unverified", checks: [], dropped: false },
    { key: "big", risk: "large", usd: null, usedModel: false },
    { key: "small", risk: "rest", checks: ["test -e a.txt"], change: { commit, files: 2, added: 3, testFiles: 1 } },
    { key: "unwanted", risk: "rest", dropped: true, change: { added: 500 } },
  ]);
  expect(reportMarkdown(report)).toMatch(
    /Needs a person.*Flagged.*cheat:\*\* \(tests changed; 1 file, \+0 -1, 1 test file.*Unverified.*word.*Large.*big.*Verified.*small.*Dropped.*unwanted/s,
  );

  renameSync(repo.dir, `${repo.dir}-moved`);
  const { results } = await server.api.getReport({ id });
  expect(results.map(({ change }) => change)).toEqual(Array(6).fill(null));
});
