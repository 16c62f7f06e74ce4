import { expect, test } from "vitest";
import { detailText, resultsText } from "../../lib/mcp/text";
import { listing, night } from "./support";

const profiles = { long: { command: "seq 9 > answer; echo Nine." }, short: { command: "seq 2 > answer; echo Two." } };

test("an agent reads a won contest as a success, and a swarm's counts leave its losers out", async () => {
  const { swarm, api, id } = await night([{ key: "best", title: "Answer", bestOf: ["long", "short", "wrong"] }], {
    profiles: { ...profiles, wrong: { command: "false" } },
  });
  expect(swarm.counts).toMatchObject({ done: 2, failed: 0, cancelled: 0 });
  expect(resultsText(swarm, 0)).toMatch(/is done: 2 done\.[\s\S]*## best \(\w+\): done \(best of 3\)\nTwo\./);
  const read = (key) => api.getCard({ id: id(key) });
  expect(detailText(await read("best"), 0)).toMatch(/runner-up best-1.*\n.*winner best-2.*\n.*out best-3/);
  expect(resultsText(await read("best"), 0)).toContain(`muster merge ${swarm.id}`);
  expect(resultsText(await read("best-1"), 0)).toMatch(/is a runner-up\.\s+Not chosen: best-2 won\.\nNine\./);
});

test("an item tells its item, and where its changes went", async () => {
  const { api, id } = await night([
    listing({ files: [{ name: "a" }] }),
    { key: "do", each: "find.files", run: "touch a" },
  ]);
  const [parent, item] = [await api.getCard({ id: id("do") }), await api.getCard({ id: id("do-1") })];
  expect(detailText(item, 0)).toContain('Item: {"name":"a"}');
  for (const card of [parent, item]) expect(resultsText(card, 0)).toContain("Its changes went to the branch");
});
