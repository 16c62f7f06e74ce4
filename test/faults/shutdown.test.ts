import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { card } from "../support/board";
import { eventually, living, newUser, serve, until } from "../support/server";
import { inspect } from "./support";

const PAIR = { cards: [card("a", { run: `echo $$ >> pids; ${until("go")}`, attempts: 2 }), card("b", { after: "a" })] };
const outcomesIn = (home) => inspect(home, (column) => column("SELECT outcome FROM runs"));

test("SIGTERM records the live runs, answers whoever waits, and leaves a tidy home", async () => {
  const server = await serve();
  const { user } = server;
  const { id } = await server.start(PAIR);
  const waiting = server.settled({ id });
  const stream = await server.fetch("/api/events");
  const pids = await user.pids("pids");
  await server.api.getStatus();

  await server.kill("SIGTERM");
  expect(await server.command.ended).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/error/i) });
  expect((await waiting).cards).toMatchObject([{ status: "queued" }, { status: "queued" }]);
  expect(await stream.text()).toContain("event: status");
  expect(await living(pids)).toEqual([]);
  expect([user.home.address, `${user.home.database}-wal`].filter(existsSync)).toEqual([]);
  expect(outcomesIn(user.home)).toEqual(["interrupted"]);
});

test.each([
  ["lets a live run finish", ({ user }) => user.write("go"), "handed_off"],
  ["is cut short by a second signal", ({ command }) => command.child.kill("SIGINT"), "interrupted"],
])("--drain starts no more cards, and %s", async (_, act, outcome) => {
  const user = newUser();
  const server = await user.serve(["--no-open", "--drain", "1h"]);
  await server.start(PAIR);
  await user.pids("pids");
  server.command.child.kill("SIGTERM");
  await eventually(() => server.command.stderr).toContain("letting live runs finish");
  await server.api.createCard({ card: card("late") });

  act(server);
  expect((await server.command.ended).code).toBe(0);
  expect(outcomesIn(user.home)).toEqual([outcome]);
  expect(inspect(user.home, (column) => column("SELECT status FROM cards WHERE key = 'late'"))).toEqual(["queued"]);
});
