import { existsSync } from "node:fs";
import { join } from "node:path";
import { startOf } from "../../board/candidate";
import { hasResult } from "../../board/card";
import { isContestant } from "../../board/fan-out";
import { sum } from "../../board/lists";
import { isTestFile } from "../../checks/tests/layouts";
import type { ChangeSize } from "../../contract/reports";
import type { Call } from "../../operations/call";
import { changedFiles } from "../../workspaces/git/changed-files";
import { Git } from "../../workspaces/git/git";
import type { SwarmHistory } from "./history";

const MOST_REMEMBERED = 20_000;
const READERS = 4;

/** What lies between two commits never changes, so git is asked once. */
const remembered = new Map<string, ChangeSize>();

/** The size of the change of each card that has a result, by its id. A card whose commits cannot be read has none. */
export async function changesOf({ swarm, cards }: SwarmHistory, call: Call): Promise<Map<string, ChangeSize>> {
  const sizes = new Map<string, ChangeSize>();
  if (!swarm.repository || !existsSync(join(swarm.repository.root, ".git"))) return sizes;
  const git = Git.of(swarm.repository, call);
  const { commits } = call.store;
  const unread = cards.values();
  async function read(): Promise<void> {
    for (const { id, status, role } of unread) {
      const candidate = hasResult(status) && !call.signal.aborted && commits.ofCard(id);
      if (!candidate) continue;
      const start = startOf(candidate);
      // A card that was marked done with its work left out has changed nothing. A candidate is done before any merge.
      const head = status === "done" && !isContestant({ role }) && !commits.wasMerged(id) ? start : candidate.head;
      const size = await sizeBetween(git, start, head).catch(() => undefined);
      if (size) sizes.set(id, size);
    }
  }
  await Promise.all(Array.from({ length: READERS }, read));
  return sizes;
}

async function sizeBetween(git: Git, start: string, commit: string): Promise<ChangeSize> {
  const range = `${start}..${commit}`;
  const known = remembered.get(range);
  if (known) return known;
  const files = start === commit ? [] : (await changedFiles(git, start, commit)).map(({ file }) => file);
  const size = {
    commit,
    files: files.length,
    added: sum(files, ({ added }) => added),
    removed: sum(files, ({ removed }) => removed),
    testFiles: sum(files, ({ path, from }) => Number(isTestFile(path) || (from !== null && isTestFile(from)))),
  };
  const [oldest] = remembered.keys();
  if (oldest && remembered.size >= MOST_REMEMBERED) remembered.delete(oldest);
  remembered.set(range, size);
  return size;
}
