import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "../../lib/system/find-program";
import { installation } from "../../lib/system/installation";
import { version } from "../../package.json";
import { modelThat } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { newUser } from "../support/server";

test("all that a card runs finds the muster of a checkout with an odd path, and the user's own programs", async () => {
  const shell = { calls: [call("shell", { command: "muster --version" })] };
  const model = await modelThat(inTurns(shell, ({ last }) => complete(last)));
  const user = newUser({
    endpoints: { local: { url: model.url } },
    profiles: {
      agent: { model: "local/m", tools: ["shell"] },
      program: {
        acp: ["/bin/sh", "-c", 'muster --version > "$HOME/project/seen"'],
        attempts: 1,
        sandbox: { write: ["~/project"] },
      },
    },
  });
  const [checkout, programs] = [join(user.root, "Ann's $check out"), join(user.root, "programs")];
  for (const name of ["bin", "dist", "drizzle", "package.json"])
    cpSync(join(installation.root, name), join(checkout, name), { recursive: true });
  symlinkSync(join(installation.root, "node_modules"), join(checkout, "node_modules"));
  mkdirSync(programs);
  for (const name of ["git", "bwrap"]) {
    const program = findProgram(name, ".", process.env);
    if (program) symlinkSync(program, join(programs, name));
  }
  writeFileSync(join(programs, "node"), "#!/bin/sh\necho their own node\n", { mode: 0o755 });
  user.env.PATH = programs;
  user.env.MUSTER_HOME = join(user.root, "a home");
  symlinkSync(user.home.root, user.env.MUSTER_HOME);
  user.program = [process.execPath, join(checkout, "bin", "muster.js")];

  const { cards } = await (await user.serve()).run({
    dir: repositoryIn(user.root).dir,
    workspace: "worktree",
    setup: "muster --version",
    cards: [
      { run: "muster --version && node", check: "muster --version" },
      { prompt: "Go.", profile: "agent" },
      { prompt: "Go.", profile: "program" },
    ],
  });
  expect(cards[0]).toMatchObject({ status: "done", handoff: { summary: `${version}\ntheir own node` } });
  expect(cards[1].handoff.summary).toBe(`Exit code 0.\n${version}`);
  expect(user.read("seen")).toBe(`${version}\n`);
});

test("the muster of a check finds the board that runs it, in whatever home", async () => {
  const plan = { cards: [{ key: "mine", run: "true", check: 'muster show "$MUSTER_CARD"' }] };
  const { stdout } = await newUser().run(plan, "--json").ended;
  expect(JSON.parse(stdout).cards).toMatchObject([{ status: "done", verifiedBy: ["check"] }]);
});
