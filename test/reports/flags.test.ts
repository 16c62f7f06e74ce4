import { expect, test } from "vitest";
import { reportMarkdown } from "../../lib/contract/report-markdown";
import { CHECK, coding, DROP_A_TEST, serveOnRepository } from "../support/doubts";

test("flags lead the report, flaky checks are named, and the swarm's own checks are waits of their own", async () => {
  const { server, planOf } = await serveOnRepository();
  const cards = [
    coding("flake", "touch a.txt", { check: "test -e ~/flaked || { touch ~/flaked; false; }" }),
    coding("cheat", DROP_A_TEST, { after: "flake" }),
  ];
  const { id, cards: views } = await server.run(planOf(cards, { check: CHECK }));
  const report = await server.api.getReport({ id });
  expect(report.results).toMatchObject([
    { trust: "flagged", flags: [{ kind: "tests_changed" }], verifiedBy: [] },
    { trust: "verified", flags: [{ kind: "flaky" }] },
  ]);
  expect(report.outcome).toContain("2 of 2 cards done (1 verified, 1 flagged).");
  const [, first, second] = reportMarkdown(report).split("\n## ");
  expect(first).toMatch(/^Flagged.*\n\n- \*\*cheat:\*\* \(tests changed; 1 file.*test\/sum\.test\.js.*Did it/);
  expect(first.match(/\*\*cheat:/g)).toHaveLength(1);
  expect(second).toMatch(/^Flaky checks\n\n- \*\*flake:\*\* .*test -e/);

  await server.api.approveCard({ id: views[1].id });
  await server.settled({ id });
  const { criticalPath } = await server.api.getReport({ id });
  const causesIn = ({ waits }) => waits.map(({ cause }) => cause);
  expect(causesIn(criticalPath[0])).toContain("rehearsal");
  expect(causesIn(criticalPath.at(-1))).toEqual(expect.arrayContaining(["final_check", "review"]));
});

test("a held rehearsal is the outcome, with its output", async () => {
  const { server, planOf } = await serveOnRepository();
  const { id } = await server.run(planOf([coding("a", "true")], { setup: "echo $((400 + 4)); false" }));
  expect(reportMarkdown(await server.api.getReport({ id }))).toMatch(
    /Held by its rehearsal.*\(rehearsal, holds up 1 card\).* 404/s,
  );
});
