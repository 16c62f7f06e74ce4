import type { Home } from "./home";

/** What each place in a home holds. One that takes an id is shown with `ID` in its path. */
export const HOME_CONTENTS: Record<Exclude<keyof Home, "root" | "workspaces" | "run">, string> = {
  config: "The config. It is optional.",
  database: "The database: boards, swarms, cards, runs, handoffs and events.",
  token: "The owner's token, which only you can read. To replace it, delete it and restart the server.",
  mcpToken: "The agent token that `muster mcp` made for itself.",
  runs: "A folder, `runs/ID`, for each run that left files, such as a transcript or artifacts.",
  live: "The briefing and the handoff file of each live run. None outlasts its run.",
  attachment: "An attachment.",
  scratch: "A card's worktree or scratch directory.",
  checkouts: "The clean checkouts in which checks run.",
  sandboxes: "The temporary files of confined runs.",
  caches: "The package caches of confined processes. You may delete them at any time.",
  visits: "When confined runs were in each workspace, so that Muster can find the repositories that they left.",
  experiment: "The files and workspaces of an experiment.",
  sdk: "Temporal's SDK, if you installed it here.",
  worker: "What `muster worker` keeps for one queue.",
  bin: "The `muster` that cards find on their PATH. Each server writes it afresh.",
  lock: "The lock that keeps a second server out of the home.",
  address: "The address of the server that has the home.",
  log: "The server's log.",
  hostLog: "What background hosts have printed.",
  backups: "Backups, and a copy of the database from before each migration, as `before-migration-NNNN.db`.",
  replaced: "What `muster restore` set aside, for you to delete.",
};
