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

test("a run that waits again while it is in line for its place does not keep the place", async () => {
  const places = new Places(1);
  const parent = await places.take();
  parent.stepOut();
  const child = await places.take();
  const entered = parent.stepIn(new AbortController().signal);
  parent.stepOut();
  child.leave();
  await entered;
  expect(await places.take()).toBeDefined();
});
