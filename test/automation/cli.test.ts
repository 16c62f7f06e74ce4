import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installation } from "../../lib/system/installation";
import { card } from "../support/board";
import { eventually, newUser, serve } from "../support/server";
import { openReceiver } from "./support";

const commandsOf =
  (user) =>
  (line, ...more) =>
    user.muster([...line.split(" "), ...more]).ended;

test("the example is saved, started with an input, and put on a schedule", async () => {
  const { user } = await serve();
  const muster = commandsOf(user);
  const file = join(installation.examples, "saved", "largest-files.yaml");
  const [saved, run] = await Promise.all([muster("plans save largest", file), muster("run", file)]);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(/\.yaml:\d+ .*`muster plans save/) });
  expect(saved.stdout).toContain("Start it with: muster start largest --input extension=…");

  const [unknown, done, misspelt, schedule, shown] = await Promise.all([
    muster("start lagrest"),
    muster("start largest --input extension=js -i top=2 --json"),
    muster("start largest --input extention=js"),
    muster("schedules save largest --time-zone Asia/Tokyo -i extension=js --cron", "0 7 29 2 *"),
    muster("plans show largest"),
  ]);
  expect([done.code, JSON.parse(done.stdout).cards[1].handoff.summary]).toEqual([
    0,
    expect.stringMatching(/^.*\.js\n.*\.js$/),
  ]);
  expect(JSON.parse(done.stdout).inputs).toEqual({ extension: "js", top: "2" });
  expect(misspelt).toMatchObject({ code: 2, stderr: expect.stringMatching(/^No input "extention". Did you mean/) });
  expect(unknown).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "largest"?') });
  expect(schedule.stdout).toMatch(/Next:\n {2}\w{3} \d{4}-02-29 07:00\n/);
  expect((await user.muster(["plans", "save", "largest", "-"], { input: shown.stdout }).ended).stdout).toContain(
    "Replaced",
  );
  expect((await muster("schedules list")).stdout).toMatch(/largest\tlargest\t0 7 29 2 \* \(Asia\/Tokyo\)/);
});

test("a background host stays until its webhook is delivered, and keeps its address off the disk", async () => {
  const receiver = await openReceiver();
  receiver.answer = () => (receiver.requests.length === 0 ? 500 : 200);
  const user = newUser({ webhooks: { team: { urlEnv: "HOOK" } } }, { HOOK: `${receiver.url}/hush-hush` });
  expect((await user.run({ title: "Job", cards: [card("a")] }).ended).code).toBe(0);
  const [, { body }] = await receiver.got(2);
  expect(JSON.parse(body).data.link).toMatch(/^http:\/\/127.0.0.1:4747\/swarm\?id=/);
  await eventually(() => user.holder()).toBeUndefined();
  for (const file of [user.home.database, user.home.hostLog])
    expect(readFileSync(file, "latin1")).not.toContain("hush-hush");
  expect((await commandsOf(user)("webhooks deliveries")).stdout).toMatch(/team\tdelivered\t2\tThe swarm "Job" is done/);
});

test("a message that was on its way when the server was killed is sent again under its id", async () => {
  const receiver = await openReceiver();
  receiver.answer = () => (receiver.requests.length === 0 ? undefined : 200);
  const server = await serve({ webhooks: { team: { url: receiver.url } } });
  await server.run({ cards: [card("a")] });
  await receiver.got(1);
  await server.kill();
  await server.user.serve();
  const [first, second] = await receiver.got(2);
  expect(second.headers["webhook-id"]).toBe(first.headers["webhook-id"]);

  receiver.answer = () => 404;
  expect(await commandsOf(server.user)("webhooks test team")).toMatchObject({
    code: 1,
    stdout: 'The test did not reach "team". The receiver answered 404.\n',
  });
});
