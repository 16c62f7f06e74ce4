// GIT_SEEDS=100 GIT_SEED=1 npx vitest run test/trust/random-git.test.ts    plays that many seeds, from that one
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFailed, test } from "vitest";
import { Dice } from "../simulation/dice";
import { FILES, privateBranchOf, RandomWorker, TOKEN } from "./random-worker";
import { boardOnRepository } from "./support";

const [FROM, COUNT] = [Number(process.env.GIT_SEED ?? 1), Number(process.env.GIT_SEEDS ?? 4)];
const KEYS = ["a", "b", "c", "d"];
const SETUP = "mkdir -p build; for file in .env installed build/made settings.txt; do echo PREPARED >> $file; done";

test.each(Array.from({ length: COUNT }, (_, at) => FROM + at))(
  "whatever the workers of seed %i do with git, the branch has the done cards' work and none is lost",
  async (seed) => {
    const dice = new Dice(seed);
    const workers = KEYS.map((key) => new RandomWorker(key, dice));
    const board = await boardWithPrivateBranches();
    const { repo, api } = board;
    const cards = workers.map((worker) => ({ key: worker.key, run: worker.script(), attempts: 2 }));
    let swarm = await board.finish(cards, { setup: SETUP, copy: "local.cfg", workers: dice.between(2, 4) });
    const retried = swarm.cards.filter(({ status }) => status === "blocked" && dice.chance(0.7));
    for (const { id } of retried) await api.retryCard({ id });
    swarm = await board.settled(swarm);
    const details = await Promise.all(swarm.cards.map(({ id }) => api.getCard({ id })));
    onTestFailed(() => console.log(workers.map((worker, at) => describe(worker, details[at])).join("\n\n")));

    const branch = `muster/${swarm.id}`;
    const done = workers.filter((_, at) => swarm.cards[at].status === "done");
    const history = repo.git("log", "--patch", "--text", "--format=", `main..${branch}`);
    const landed = tokensIn(grep(repo, branch));
    const noted = (kind, { key }) => tokensIn(read(join(board.dir, `${key}.${kind}`)), key);
    const kept = tokensIn(everythingKept(board));
    const authors = repo.git("log", "--format=%s", `main..${branch}`).match(/^\w+/gm) ?? [];
    const allowed = done.flatMap((worker) => noted("has", worker));
    expect({
      stuck: details.filter(isStuck).map(({ key }) => key),
      merges: repo.git("rev-list", "--merges", `main..${branch}`),
      strayCommits: authors.filter((key, at) => authors.indexOf(key) !== at || !done.some((one) => one.key === key)),
      missing: done.flatMap((worker) => noted("shows", worker)).filter((token) => !landed.includes(token)),
      unwanted: tokensIn(history).filter((token) => !allowed.includes(token)),
      markers: history.match(/^\+[<>]{7} .*/gm),
      prepared: history.match(/^\+.*(PREPARED|COPIED)/gm),
      private: workers
        .filter(
          (worker) => history.includes(`PRIVATE-${worker.key}`) && !(worker.takesPrivate && done.includes(worker)),
        )
        .map(({ key }) => key),
      lost: workers.flatMap((worker) => noted("holds", worker)).filter((token) => !kept.includes(token)),
    }).toEqual({
      ...{ stuck: [], merges: "", strayCommits: [], missing: [], unwanted: [] },
      ...{ markers: null, prepared: null, private: [], lost: [] },
    });
    expect(repo.git("status", "--porcelain")).toBe("?? local.cfg");
  },
);

async function boardWithPrivateBranches() {
  const board = await boardOnRepository({ files: FILES });
  const { repo } = board;
  for (const number of [1, 2]) repo.commit({ "history.txt": `${number}\n` });
  for (const key of KEYS) {
    repo.git("checkout", "-b", privateBranchOf(key));
    repo.commit({ [`private-${key}.txt`]: `PRIVATE-${key}\n` });
    repo.git("checkout", "main");
  }
  repo.write("local.cfg", "COPIED\n");
  return board;
}

/** A card may fail or conflict, but never for a reason that Muster has only git's words for. */
function isStuck({ status, runs }) {
  const hasEnded = ["done", "failed"].includes(status) || runs.at(-1).outcome === "conflicted";
  return !hasEnded || runs.some(({ detail }) => /git [\w-]+ failed|ENOENT/.test(detail ?? ""));
}

/** The text under every ref, in the stash, in the worktrees, and in what runs have left out. */
function everythingKept({ repo, home }) {
  const stashes = repo.git("stash", "list", "--format=%H").split("\n").filter(Boolean);
  const commits = repo.git("rev-list", "--glob=refs/*", ...stashes).split("\n");
  const files = ["-type", "f", "(", "-path", "*/left-out/*", "-o", "-path", "*/workspaces/*", ")"];
  const onDisk = spawnSync("find", [home.root, "-name", ".git", "-prune", "-o", ...files, "-exec", "cat", "{}", "+"]);
  return grep(repo, ...commits) + onDisk.stdout;
}

/** Git fails if it finds nothing, so it also looks for a line that is always there. */
function grep(repo, ...commits) {
  return repo.git("grep", "-h", "-e", "tok-", "-e", "first", ...commits, "--");
}

function tokensIn(text, key = "") {
  return [...new Set(text.match(new RegExp(TOKEN, "g")))].filter((token) => token.startsWith(`tok-${key}`));
}

function read(file) {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}

function describe({ key, actions, mending }, { status, runs }) {
  const ends = runs.map(({ outcome, detail }) => `-> ${outcome} ${detail ?? ""}`);
  return [`${key} is ${status}`, ...actions, `Later: ${mending.filter(Boolean).join("; ")}`, ...ends].join("\n  ");
}
