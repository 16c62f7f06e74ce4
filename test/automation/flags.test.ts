import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECK, coding, DROP_A_TEST, serveOnRepository } from "../support/doubts";
import { until } from "../support/server";
import { openReceiver } from "./support";

async function hooked() {
  const receiver = await openReceiver();
  const board = await serveOnRepository({ webhooks: { team: { urlEnv: "HOOK" } } }, { HOOK: receiver.url });
  const told = async (count) => (await receiver.got(count)).map(({ body }) => JSON.parse(body).data.text);
  return { ...board, told };
}

test("a flag is announced while the other cards run, and not again when the swarm settles", async () => {
  const { server, user, planOf, told } = await hooked();
  const cards = [coding("cheat", DROP_A_TEST), coding("slow", `${until("~/go")}; touch a.txt`)];
  const swarm = await server.start(planOf(cards, { check: CHECK }));
  const flag = expect.stringMatching(/^The swarm "Night" needs you\. Card "cheat": It is flagged.*sum\.test\.js/);
  expect(await told(1)).toEqual([flag]);
  writeFileSync(join(user.root, "go"), "");
  expect((await server.settled(swarm)).status).toBe("needs_you");
  await server.api.approveCard({ id: swarm.cards[0].id });
  expect(await told(2)).toEqual([flag, 'The swarm "Night" is done: 2 done.']);
});

test("a failed rehearsal is announced by its cause, however much passed before that", async () => {
  const { server, planOf, told } = await hooked();
  await server.run(planOf([coding("a", "true")], { check: "seq -f 'ok %g works' 100\nno-such-linter" }));
  expect(await told(1)).toEqual([expect.stringMatching(/code 127: \S+ .*no-such-linter: (command )?not found$/)]);
});

test("each rehearsal that holds a swarm is announced once", async () => {
  const { server, planOf, told } = await hooked();
  const { id } = await server.run(planOf([coding("a", "touch a.txt")], { check: "test -e a.txt" }));
  const hold = expect.stringContaining("needs you. Its rehearsal failed, so no card starts. The plan's check");
  await told(1);
  await server.api.retrySwarm({ id });
  await told(2);
  await server.api.resumeSwarm({ id });
  expect(await told(3)).toEqual([hold, hold, 'The swarm "Night" is done: 1 done.']);
});
