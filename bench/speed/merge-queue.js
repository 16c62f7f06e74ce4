import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newDir, timed } from "./measure.js";
import { serve } from "./served.js";

const CARDS = 50;

/** Each passes alone. They are neighbours, so neither's worktree has the other's file. */
const CLASH = "! test -e c24.txt -a -e c25.txt";

/** Merges cards that each add a file and share a check of one second. With `clash`, two of them fail it together. */
export async function mergeCards({ workers, clash = false }) {
  const [server, dir, tally] = [await serve({ limits: { workers } }), newDir(), join(newDir(), "checks")];
  const git = gitIn(dir);
  git("init");
  writeFileSync(join(dir, "README.md"), "A project.\n");
  git("add", "--all");
  git("commit", "-m", "Begin");
  const check = `echo >> '${tally}'; sleep 1; ${clash ? CLASH : "true"}`;
  const cards = Array.from({ length: CARDS }, (_, at) => ({
    key: `c${at}`,
    run: `echo ${at} > c${at}.txt`,
    check,
    attempts: 1,
  }));
  let swarm;
  const ms = await timed(async () => {
    swarm = await server.api.createSwarm({ plan: { workspace: "worktree", cards }, cwd: dir, wait: 280 });
  });
  await server.close();
  const landed = CARDS - (clash ? 1 : 0);
  assert.equal(swarm.cards.filter(({ status }) => status === "done").length, landed);
  assert.equal(Number(git("rev-list", "--count", `HEAD..muster/${swarm.id}`)), landed);
  return { ms, checks: readFileSync(tally, "utf8").length / CARDS };
}

function gitIn(cwd) {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  const env = { PATH: process.env.PATH, HOME: cwd };
  return (...args) => execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" });
}
