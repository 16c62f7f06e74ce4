import { relative } from "node:path";
import { isAgent } from "../../board/profile";
import type { Run } from "../../board/run";
import { FILES_LISTED, type LiveRunView } from "../../contract/live";
import type { Call } from "../../operations/call";
import { repositoryOf } from "../../operations/candidates";
import type { RunPulse } from "../../operations/live-job";
import { isInside } from "../../system/files";
import { pathsChangedIn } from "../../workspaces/git/changed-files";
import { targetOf, workspaceOf, worktreeOf } from "../../workspaces/workspace";

/** However many people watch, git is asked about a busy run only this often, and less often about a quiet one. */
const FRESH_MS = { busy: 5000, quiet: 30_000 };

interface Look {
  at: number;
  beats: number;
  paths?: string[];
}

const looks = new WeakMap<RunPulse, Look>();

/** What git last saw in its worktree, and what its own tools have written since. */
export function filesOf(run: Run, pulse: RunPulse, call: Call): LiveRunView["files"] {
  const seen = looks.get(pulse)?.paths;
  if (run.profile.queue !== undefined || (!seen && !isAgent(run.profile))) return null;
  const [card, swarm] = [call.store.cards.get(run.cardId), call.store.swarms.get(run.swarmId)];
  const root = swarm.repository ? call.home.scratch(card.id) : workspaceOf(card, swarm, call);
  const written = [...pulse.written].map((path) => (isInside(root, path) ? relative(root, path) : path));
  const paths = [...new Set([...written.reverse(), ...(seen ?? [])])];
  return { count: paths.length, paths: paths.slice(0, FILES_LISTED) };
}

export async function askGit(run: Run, pulse: RunPulse, call: Call): Promise<void> {
  const { store, home, clock } = call;
  const last = looks.get(pulse);
  if (last && clock.awake() - last.at < FRESH_MS[last.beats === pulse.beats ? "quiet" : "busy"]) return;
  // The worktree of a run on another machine is there.
  if (run.stage !== "working" || run.profile.queue !== undefined || !store.swarms.get(run.swarmId).repository) return;
  const { swarm, git } = repositoryOf(run.swarmId, call);
  const worktree = worktreeOf(swarm, run.cardId, git, home);
  if (!worktree.isReady()) return;
  const look = { at: clock.awake(), beats: pulse.beats, paths: last?.paths };
  looks.set(pulse, look);
  const tip = await git.tipOf(targetOf(swarm, store.cards.get(run.cardId)));
  // Its worker may move files from under git, or end. The last look then stands.
  if (tip) look.paths = await pathsChangedIn(worktree, tip).catch(() => look.paths);
}
