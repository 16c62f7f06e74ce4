import { expect, test } from "vitest";
import { createProgram } from "../../lib/cli/program";
import { newUser } from "../support/server";
import { say } from "./say";

test("the help leads with a newcomer's ten commands, names every other once, and fits a screen", async () => {
  const { code, stdout } = await say(newUser(), "--help");
  const [first, more] = stdout.split("More commands:");
  const leading = [...first.matchAll(/^ {2}([a-z]+) +[A-Z].*\.$/gm)].map(([, name]) => name);
  expect(leading).toEqual(["init", "serve", "draft", "start", "report", "needs", "diff", "approve", "merge", "pr"]);

  const others = more
    .split("\n\n")[0]
    .replace(/^ {2}[A-Z].*? {2}/gm, "")
    .match(/[a-z-]+/g);
  const all = createProgram().commands.map((command) => command.name());
  expect([...leading, ...others, "host"].sort()).toEqual(all.sort());
  expect(stdout.split("\n").length).toBeLessThan(40);
  expect(code).toBe(0);
});

test("`muster help COMMAND` adds the details to what --help says", async () => {
  const user = newUser();
  const short = await say(user, "schedules", "save", "--help");
  const long = await say(user, "help", "schedules", "save");
  expect(short.stdout).toContain("Example:\n  muster schedules save nightly");
  expect(long.stdout.slice(0, short.stdout.length)).toBe(short.stdout);
  expect(long.stdout.slice(short.stdout.length)).toContain("Daylight saving");
  expect(await say(user, "help", "mrege")).toMatchObject({ code: 2, stderr: expect.stringContaining('mean "merge"?') });
});
