import { expect, test } from "vitest";
import { Link } from "../../lib/fleet/link";
import { Places } from "../../lib/fleet/worker/places";
import { systemClock } from "../../lib/system/clock";

test("a board that shuts down leaves a command to the next, and keeps no child waiting for its parent's work", async () => {
  const link = new Link("one", 30, systemClock, () => {});
  const command = link.ask("runCommand", null);
  const commit = link.ask("handIn", { message: "Save" });
  link.leave();
  await expect(commit).rejects.toThrow("shutting down");
  await expect(link.ask("handIn", { message: "Save" })).rejects.toThrow("shutting down");
  expect(await Promise.race([command, "still waiting"])).toBe("still waiting");
});

test("an idle machine hears of a stop only ahead of its next order, and a busy one at once", () => {
  const [idle, busy] = ["one", "two"].map((name) => new Link(name, 30, systemClock, () => {}));
  const verbsOf = (link) => link.unseen().map(({ verb }) => verb);
  idle.stop();
  expect(verbsOf(idle)).toEqual([]);
  idle.tell("runCommand", null);
  expect(verbsOf(idle)).toEqual(["stop", "runCommand"]);
  busy.tell("runCommand", null);
  busy.stop();
  expect(verbsOf(busy)).toEqual(["runCommand", "stop"]);
  for (const link of [idle, busy]) link.close();
});

test("a run that waits again while it is in line for its place does not keep the place", async () => {
  const places = new Places(1);
  const parent = await places.take();
  parent.stepOut();
  const child = await places.take();
  const entered = parent.stepIn(new AbortController().signal);
  parent.stepOut();
  child.stepOut();
  await entered;
  expect(await places.take()).toBeDefined();
});
