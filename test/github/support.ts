import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { inTurn } from "../../lib/features/github/pull-request/record";
import { serveHere } from "../support/agents";
import { REPO, startGitHub } from "../support/github";
import { repositoryIn } from "../support/repository";
import { eventually } from "../support/server";
import { tempDir } from "../support/temp";
import { VirtualClock } from "../support/virtual-clock";

// Octokit leaves up to three seconds of real time between two writes. Only a server in a process of its own keeps that pace.
vi.mock("@octokit/plugin-throttling", async (original) => {
  const { throttling } = await original();
  const atOnce = { key: () => ({ schedule: (_, job) => job() }) };
  const unpaced = { write: atOnce, notifications: atOnce };
  return { throttling: (octokit, options) => throttling(octokit, { throttle: { ...options.throttle, ...unpaced } }) };
});

export const PROFILES = {
  coder: { command: `"${process.execPath}" "${join(import.meta.dirname, "worker.js")}"`, attempts: 1 },
};

export const coding = (key, command, more) => ({ key, title: key, prompt: `[[${command}]]`, ...more });

export async function openGitHub(options) {
  const github = await startGitHub(options);
  onTestFinished(() => github.stop());
  return github;
}

/** What the workers with this home have been told, in order. */
export function toldIn(home) {
  const file = join(home, "told");
  return existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").map(JSON.parse) : [];
}

/** A whole server on a virtual clock, whose default board works on a checkout of the repository on GitHub. */
export async function boardOnGitHub({ bare, env, files, ...config } = {}) {
  const github = await openGitHub({ bare });
  const clock = Object.assign(new VirtualClock(), { time: Date.now() });
  const settings = { sandbox: false, profiles: PROFILES, ...github.config, ...config };
  const board = await serveHere(settings, env ?? github.env, clock);
  const repo = repositoryIn(board.dir, files);
  github.origin.adopt(repo.dir);
  await board.api.changeBoard({ name: "default", dir: repo.dir, profile: "coder" });

  /** Time stands still until each look at a pull request is over, or its requests would time out. */
  const idle = async () => {
    for (let turn = 0; turn < 3; turn++) {
      await nextTurn();
      for (const { swarmId } of board.server.runtime.store.pullRequests.open())
        await inTurn(swarmId, {}, async () => {});
    }
  };
  const pass = (seconds) => idle().then(() => clock.advance(seconds * 1000, idle));

  return Object.assign(board, {
    github,
    repo,
    idle,
    pass,
    told: () => toldIn(board.dir),
    finish: (cards, plan) =>
      board.api.createSwarm({ plan: { title: "Night work", workspace: "worktree", cards, ...plan }, wait: 80 }),
    open: ({ id }, more) => board.api.openPullRequest({ id, repo: REPO, ...more }),
    following: async ({ id }) => (await board.api.getSwarm({ id })).pullRequest,

    /** Lets time pass until GitHub has been asked again. */
    async look() {
      await idle();
      const before = github.traffic.requests.length;
      for (let second = 0; second < 300 && github.traffic.requests.length === before; second++) await pass(1);
    },

    /** Lets it look, and waits until a round that this begins has been answered. */
    async round(swarm) {
      await board.look();
      await eventually(async () => (await board.following(swarm)).fixing).toBe(false);
      await idle();
    },
  });
}

/** A finished swarm with an open pull request. */
export async function withPullRequest(cards, { plan, ...options } = {}) {
  const board = await boardOnGitHub(options);
  const swarm = await board.finish(cards, plan);
  const { number, branch } = await board.open(swarm);
  await board.idle();
  return Object.assign(board, {
    swarm,
    number,
    branch,
    idOf: (key) => swarm.cards.find((card) => card.key === key).id,
    pushed: () => board.github.origin.filesOn(branch),
  });
}

/** In two pieces, so that only the file has it whole. */
export const ADD_A_SECRET = "printf 'token = \"ghp_%s\"\\n' wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx > settings.py";

/** A PATH whose `gh` is this script, so that no test asks a real one. */
export function pathWithGh(script) {
  const dir = tempDir();
  writeFileSync(join(dir, "gh"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return `${dir}:${process.env.PATH}`;
}
