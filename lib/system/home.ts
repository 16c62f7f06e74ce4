import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf } from "../board/refusal";

export type Home = ReturnType<typeof homeAt>;

/** Where everything lies in a Muster home. Ids, never keys, name files. */
export function homeAt(dir = process.env.MUSTER_HOME || join(homedir(), ".muster")) {
  const root = resolve(dir);
  return {
    root,
    config: join(root, "config.yaml"),
    database: join(root, "muster.db"),
    token: join(root, "token"),
    mcpToken: join(root, "mcp-token"),
    lock: join(root, "lock"),
    address: join(root, "server.json"),
    bin: join(root, "bin"),
    hostLog: join(root, "host.log"),
    log: join(root, "logs", "muster.log"),
    backups: join(root, "backups"),
    replaced: join(root, "replaced"),
    workspaces: join(root, "workspaces"),
    scratch: (cardId: string) => join(root, "workspaces", cardId),
    /** Where checks run. Nothing in it outlasts the server. */
    checkouts: join(root, "checkouts"),
    /** The temporary files of confined runs, and the package caches that they have in place of the user's. */
    sandboxes: join(root, "sandboxes"),
    caches: join(root, "caches"),
    /** When confined runs were in each workspace. */
    visits: join(root, "visits"),
    /** Where the Temporal SDK may be installed. */
    sdk: join(root, "sdk"),
    /** The files of the `muster worker` that serves one queue. */
    worker: (id: string) => join(root, "workers", id),
    experiment: (id: string) => join(root, "experiments", id),
    attachment: (id: string) => join(root, "attachments", id),
    /** The files through which a live run's processes get their briefing and hand off. None outlasts its run. */
    live: join(root, "live"),
    runs: join(root, "runs"),
    run: (runId: string) => ({
      id: runId,
      sandbox: `${root}/sandboxes/${runId}`,
      visits: `${root}/visits`,
      briefing: `${root}/live/${runId}.briefing.json`,
      handoff: `${root}/live/${runId}.handoff.json`,
      ...runFilesAt(`${root}/runs/${runId}`),
    }),
  };
}

export function makeHome({ root }: Home): void {
  try {
    mkdirSync(root, { recursive: true, mode: 0o700 });
  } catch (cause) {
    throw new Error(`Cannot make Muster's home (${messageOf(cause)}). Set MUSTER_HOME to another directory.`, {
      cause,
    });
  }
}

export type RunFiles = ReturnType<Home["run"]>;

/** The folder is made by whatever first has something to put in it. */
function runFilesAt(dir: string) {
  return {
    dir,
    /** Only for a run whose briefing the database lacks. */
    keptBriefing: `${dir}/briefing.json`,
    /** An empty file. Its timestamp is when an external worker got the run, by the file system's clock. */
    claimed: `${dir}/claimed`,
    transcript: `${dir}/transcript.jsonl`,
    submission: `${dir}/submission.json`,
    /** All that a failed check printed. The second had held-out files, and is for the owner alone. */
    checkLog: `${dir}/check.log`,
    holdoutLog: `${dir}/holdout.log`,
    conversation: `${dir}/conversation.json`,
    outputs: `${dir}/outputs`,
    artifacts: `${dir}/artifacts`,
    sent: `${dir}/sent`,
    leftOut: `${dir}/left-out`,
  };
}
