import { expect, test } from "vitest";
import { serve } from "../support/server";
import { say, sayJson } from "./say";

async function draft(cards) {
  const server = await serve();
  const plan = { title: "Launch", phases: [{ name: "Build", cards }] };
  const { id } = await server.api.createSwarm({ plan, cwd: server.user.dir, draft: true });
  return { user: server.user, id };
}

const step = (key, more = {}) => ({ key, run: `echo ${key} >> order`, ...more });

test("a draft is reshaped from the command line, and runs as it was left", async () => {
  const { user, id } = await draft([step("api"), step("page", { after: "api" }), step("notes"), step("spare")]);
  for (const command of [
    ["add-phase", id, "Ship", "workers=2"],
    ["add-phase", id, "Later"],
    ["delete", id, "--phase", "Later"],
    ["link", "page", "api", "--remove"],
    ["edit", id, "--phase", "Build", "mode=sequential"],
    ["move", "page", "Build", "--before", "api"],
    ["move", "notes", "Ship"],
    ["edit", "notes", "run=echo a=b >> order", "estimate=5m", "owns=a/**", "owns=b/**", 'budget={"usd": 2}'],
    ["edit", "notes", "--unset", "estimate"],
    ["edit", id, "title=The launch"],
    ["delete", "spare"],
  ]) {
    expect(await say(user, ...command), command.join(" ")).toMatchObject({ code: 0 });
  }

  const { title, phases } = await sayJson(user, "export", id, "--format", "plan");
  expect(title).toBe("The launch");
  expect(phases[1]).toEqual({
    name: "Ship",
    workers: 2,
    cards: [expect.objectContaining({ key: "notes", owns: ["a/**", "b/**"], budget: { usd: 2 } })],
  });
  expect(phases[1].cards[0].estimate).toBeUndefined();
  await say(user, "start", id);
  expect(await say(user, "watch", id)).toMatchObject({ code: 0 });
  expect(await user.lines("order", 3)).toEqual(["page", "api", "a=b"]);
});

test("a faulty edit names its cause and its fix", async () => {
  const { user, id } = await draft([step("api"), step("page", { after: "api" })]);
  const faults = [
    [["edit", "api"], "Say what to change"],
    [["edit", "api", "five", "minutes"], "Write KEY=VALUE"],
    [["edit", "api", "estimat=5m"], 'Did you mean "estimate"?'],
    [["edit", "api", "budget=5 dollars"], "must be JSON"],
    [["edit", id, "--phase", "Biuld", "mode=sequential"], 'Did you mean "Build"?'],
    [["delete", "api"], "page would wait for it for ever"],
    [["delete", id], "muster cancel"],
  ];
  for (const [command, advice] of faults) {
    expect(await say(user, ...command)).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
  }
});

test("a deletion says how to undo it, and the trash is listed, undone and erased", async () => {
  const { user, id } = await draft([step("api"), step("page"), step("notes")]);
  const [, entry] = /To undo that: muster undo (\w+)/.exec((await say(user, "delete", "api")).stdout);
  for (const key of ["notes", "page"]) await say(user, "delete", key);
  expect((await say(user, "trash")).stdout).toMatch(/card\s+page\s+echo page >> order\s+Launch/);
  expect((await say(user, "undo")).stdout).toBe('Brought back the card "page" of "Launch".\n');
  await say(user, "undo", entry);
  await say(user, "trash", "erase", "notes");
  expect(await say(user, "undo", "notes")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not in the trash"),
  });
  expect((await sayJson(user, "show", id)).cards.map(({ key }) => key)).toEqual(["api", "page"]);
});
