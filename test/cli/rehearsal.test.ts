import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shellWord } from "../../lib/board/words";
import { coding, serveOnRepository } from "../support/doubts";
import { eventually, until } from "../support/server";
import { say, sayJson } from "./say";

const OUTPUT = expect.stringMatching(/The rehearsal failed\n.*\n.*no-such-tape: (command )?not found/);
const held = (planOf) => planOf([coding("a", "touch a.txt")], { setup: "no-such-tape" });
const latest = async (server) => (await server.api.listSwarms({})).swarms[0];

test.each([[[]], [["--detach"]]])("run %j prints a held rehearsal with the ways on, and exits 3", async (flags) => {
  const { server, user, planOf } = await serveOnRepository();
  const ended = await user.run(held(planOf), ...flags).ended;
  const { id } = await latest(server);
  const ways = new RegExp(`muster edit ${id} setup=.*muster retry ${id}.*muster resume ${id}`, "s");
  expect(ended).toMatchObject({ code: 3, stdout: OUTPUT, stderr: expect.stringMatching(ways) });
  for (const args of [["needs"], ["show", id], ["show", "a"]])
    expect((await say(user, ...args)).stdout).toContain("no-such-tape: ");
});

test("retry and edit rehearse again, and tell how that ends", async () => {
  const { server, user, planOf } = await serveOnRepository();
  const { id } = await server.run(held(planOf));
  expect(await say(user, "retry", id)).toMatchObject({ code: 3, stderr: OUTPUT });
  const edited = await say(user, "edit", id, "setup=true");
  expect(edited.code).toBe(0);
  expect(await server.settled({ id })).toMatchObject({ status: "done", rehearsal: { status: "passed" } });
});

test.each(["approve", "resume"])("%s goes on anyway", async (verb) => {
  const { server, user, planOf } = await serveOnRepository();
  const { id } = await server.run(planOf([coding("a", "touch a.txt")], { check: "test -e a.txt" }));
  expect((await say(user, verb, id)).code).toBe(0);
  expect(await server.settled({ id })).toMatchObject({ status: "done", rehearsal: { status: "waived" } });
});

test("a loose card's held rehearsal is told when it is added, and is seen to by the card's name", async () => {
  const { user } = await serveOnRepository({ coder: { check: "no-such-tape" } });
  const added = await say(user, "add", "$ touch a.txt", "--profile", "coder", "--key", "solo");
  expect(added).toMatchObject({ code: 3, stdout: expect.stringMatching(/^\w+\n$/), stderr: OUTPUT });
  for (const verb of ["wait", "retry"])
    expect(await say(user, verb, "solo")).toMatchObject({ code: 3, stderr: OUTPUT });
  expect((await say(user, "approve", "solo")).stdout).toContain("goes on, although its rehearsal failed");
  expect(await say(user, "wait", "solo")).toMatchObject({ code: 1, stdout: expect.stringContaining("solo failed") });
});

test("a detached run whose rehearsal outlasts its wait says that it may yet be held", async () => {
  const { server, user, planOf } = await serveOnRepository();
  const plan = planOf([coding("a", "touch a.txt")], { setup: until("~/go") });
  const ended = await user.run(plan, "--detach", "--timeout", "1s").ended;
  expect(ended).toMatchObject({ code: 0, stderr: expect.stringContaining("may yet hold the swarm") });
  expect((await say(user, "show", (await latest(server)).id)).stdout).toMatch(/Now +Rehearsing.*Time +1m left/s);
});

// The options of macOS's `script` differ.
test.runIf(process.platform === "linux")("a terminal shows the rehearsal and the final check as they run", async () => {
  const { user, planOf } = await serveOnRepository();
  const cards = [
    coding("a", "touch a.txt", { check: `if [ -e b.txt ]; then ${until("~/checked")}; fi` }),
    coding("b", "touch b.txt", { after: "a" }),
  ];
  const file = user.write("plan.yaml", planOf(cards, { setup: until("~/rehearsed") }));
  user.program = [
    "script",
    "--quiet",
    "--return",
    "--command",
    `stty rows 24 cols 100; ${[...user.program, "run", file].map(shellWord).join(" ")}`,
  ];
  const running = user.muster(["/dev/null"]);
  await eventually(() => running.stdout).toContain("Rehearsing the setup");
  writeFileSync(join(user.root, "rehearsed"), "");
  await eventually(() => running.stdout).toContain("Running every card's check");
  writeFileSync(join(user.root, "checked"), "");
  expect((await running.ended).code).toBe(0);
});

test("edit sets and unsets what guards a swarm and a card", async () => {
  const { server, user, planOf } = await serveOnRepository();
  const { id } = await server.start(planOf([coding("a", "true")]), { draft: true });
  const settings = [
    "setup=make",
    "copy=.env",
    "check=make test",
    "protect=ci",
    "protect=db",
    "holdout=secret",
    "sandbox=true",
  ];
  const set = { setup: "make", copy: [".env"], check: "make test", protect: ["ci", "db"], holdout: ["secret"] };
  expect(await sayJson(user, "edit", id, ...settings)).toMatchObject(set);
  expect((await server.api.getSwarmPlan({ id })).plan.sandbox).toBe(true);
  expect((await say(user, "show", id)).stdout).toMatch(/Setup +make\n.*Protect +ci, db\n/s);
  const unset = [...Object.keys(set), "sandbox"].flatMap((key) => ["--unset", key]);
  expect(await sayJson(user, "edit", id, ...unset)).toMatchObject({
    setup: null,
    copy: [],
    check: null,
    protect: [],
    holdout: [],
  });
  expect((await sayJson(user, "edit", "a", "protect=docs")).protect).toEqual(["docs"]);
  expect((await sayJson(user, "edit", "a", "--unset", "protect")).protect).toBeNull();
});
