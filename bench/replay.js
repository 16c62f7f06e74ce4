// Replays this repository's commits as cards, one after another, and prints the flags that they raise.
// node bench/replay.js [COUNT [COMMIT]]    the 100 commits up to HEAD, unless told otherwise
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builds } from "../scripts/support/builds.js";
import { root } from "../scripts/support/commands.js";

/** It names the project's real check without running it, so that a change to how that runs is flagged too. */
const CHECK = "true || npm test";
/** A profile's command stands for an agent. A card's own `run` would be the owner's work, which is not doubted. */
const PROFILES = { replay: { command: 'git read-tree --reset -u "$MUSTER_CARD"' } };

const [count = "100", last = "HEAD"] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), "muster-bench-"));
const [dir, planFile] = [join(home, "project"), join(home, "plan.json")];
const env = { PATH: process.env.PATH, HOME: home, MUSTER_HOME: home };
const commits = git(root, "log", "--first-parent", "--reverse", `-${count}`, "--format=%h %s", last).split("\n");
const cards = commits.map((line, at) => ({
  key: hashIn(line),
  title: line,
  prompt: "Apply this commit.",
  after: at > 0 ? [hashIn(commits[at - 1])] : [],
}));

await builds.server();
git(home, "clone", "--shared", "--no-checkout", root, dir);
git(dir, "checkout", "-B", "replay", `${cards[0].key}^`);
writeFileSync(join(home, "config.yaml"), JSON.stringify({ profiles: PROFILES }));
writeFileSync(planFile, JSON.stringify({ profile: "replay", check: CHECK, cards }));
const swarm = run();
const flagged = swarm.cards.filter(({ flags }) => flags.length > 0);
for (const { title, flags } of flagged)
  console.log([title, ...flags.map(({ kind, text }) => `  ${kind}: ${text}`)].join("\n"));
const done = swarm.cards.filter(({ status }) => status === "done");
console.log(`\n${cards.length} cards: ${done.length} done, ${flagged.length} flagged`);
// The background host leaves a second after its last client.
setTimeout(() => rmSync(home, { recursive: true }), 2000);
assert.equal(git(dir, "diff", "--stat", cards.at(-1).key, `muster/${swarm.id}`), "");

/** The exit code is not 0 where a flag waits for a person. */
function run() {
  const argv = [join(root, "bin/muster.js"), "run", planFile, "--json"];
  const stdio = ["ignore", "pipe", "inherit"];
  return JSON.parse(spawnSync(process.execPath, argv, { cwd: dir, env, stdio, maxBuffer: 2 ** 28 }).stdout);
}

function git(cwd, ...args) {
  return execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

function hashIn(line) {
  return line.split(" ")[0];
}
