import type { Place } from "../../board/place";
import type { Swarm } from "../../board/swarm";
import type { Call } from "../../operations/call";
import { Git } from "../../workspaces/git/git";
import { findRepository, liesInRepository } from "../../workspaces/git/repository";

/** Where the cards of a swarm work, once its workspace is settled. */
export async function placeOfSettled(swarm: Swarm, namedBy: Place["namedBy"], call: Call): Promise<Place> {
  const { dir, workspace, repository } = swarm;
  if (dir === null || workspace === null || workspace === "scratch")
    return { dir: null, workspace: "scratch", git: "none", branch: null, namedBy };
  if (!liesInRepository(dir)) return { dir, workspace, git: "none", branch: null, namedBy };
  // A swarm that works in place starts whatever state its repository is in.
  const found = repository ?? (await findRepository(Git.within(dir, call), null).catch(() => undefined));
  const ready = found && "root" in found ? found : undefined;
  return { dir, workspace, git: ready ? "ready" : "unready", branch: ready?.branch ?? null, namedBy };
}
