import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../support/server";
import { ownTemporal, serveFleet } from "./support";

const CARDS = 200;

test("200 cards are each done once, though a worker is killed and the board and Temporal restart", async () => {
  const temporal = await ownTemporal();
  // A card hands off its key and the number of inputs that it had. Each start leaves a line in the log.
  const command =
    'echo "$MUSTER_CARD $MACHINE" >> "$LOG"; sleep 0.3; echo "$MUSTER_CARD $(grep -o \'"from":\' "$MUSTER_BRIEFING" | wc -l)"';
  const board = await serveFleet({
    limits: { workers: 16 },
    temporal: { address: temporal.address, heartbeat: 20 },
    profiles: { far: { command, env: ["LOG", "MACHINE"], attempts: 2 } },
  });
  const LOG = join(board.user.dir, "log");
  const [doomed] = await Promise.all(
    ["doomed", "steady"].map((name) =>
      board.addWorker(name, { args: ["--workers", "4"], env: { LOG, MACHINE: name } }),
    ),
  );
  // Twenty chains of ten.
  const cards = Array.from({ length: CARDS }, (_, index) => ({
    key: `c${index}`,
    prompt: "Go.",
    after: index < 20 ? [] : [`c${index - 20}`],
  }));
  const swarm = await board.start({ profile: "far", workspace: "scratch", cards });

  await board.user.lines("log", 40);
  await eventually(
    async () => (await board.api.getStatus({})).machines.find(({ name }) => name === "doomed").busy,
  ).toBeGreaterThan(1);
  doomed.child.kill("SIGKILL");
  await board.user.lines("log", 80);
  await board.kill();
  await board.comeBack();
  await board.user.lines("log", 130);
  await temporal.kill();
  await temporal.start();
  await eventually(async () => (await board.settled(swarm)).status).not.toBe("running");

  const result = await board.settled(swarm);
  expect(result.status).toBe("done");
  expect(result.cards.map(({ handoff }) => handoff.summary.replace(/ +/, " "))).toEqual(
    cards.map(({ key, after }) => `${key} ${after.length}`),
  );
  const details = await Promise.all(result.cards.map(({ id }) => board.api.getCard({ id })));
  const starts = await board.user.lines("log");
  for (const { key, runs, attempts } of details) {
    expect([key, attempts, runs.filter(({ outcome }) => outcome === "handed_off").length]).toEqual([key, 1, 1]);
    // Only what the killed worker had in hand may have been started twice.
    expect(starts.filter((line) => line === `${key} steady`)).toHaveLength(runs.at(-1).machine === "steady" ? 1 : 0);
  }
  expect(starts.length).toBeLessThanOrEqual(CARDS + 4);
  expect(new Set(result.cards.map(({ machine }) => machine))).toEqual(new Set(["doomed", "steady"]));
});
