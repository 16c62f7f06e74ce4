import type { Card } from "../../board/card";
import { holdsMerge } from "../../board/flag";
import { sum } from "../../board/lists";
import type { Store } from "../../store/store";
import { changedFiles } from "../../workspaces/git/changed-files";
import type { Git } from "../../workspaces/git/git";

/** A candidate that has passed its checks. */
export interface Finalist {
  card: Card;
  /** Lines added and removed, and one for each file, so that a picture or a rename is not free. */
  size: number;
  isFlagged: boolean;
  /** It changed nothing, where a rival did. Doing nothing would otherwise always be smallest. */
  isIdle: boolean;
}

/** Best first: those with no flag, then those that changed something, then the smallest change. Among equals, the plan's order. */
export async function rankFinalists(parentId: string, git: Git | null, store: Store): Promise<Finalist[]> {
  const sized = [];
  for (const card of store.cards.childrenOf(parentId)) {
    if (card.role !== "candidate" || card.status !== "done") continue;
    const work = store.commits.ofCard(card.id);
    const files = git && work ? await changedFiles(git, work.base, work.head) : [];
    sized.push({ card, size: sum(files, ({ file }) => 1 + file.added + file.removed) });
  }
  const anyChange = sized.some(({ size }) => size > 0);
  return sized
    .map((each) => ({
      ...each,
      isFlagged: each.card.flags?.some(holdsMerge) ?? false,
      isIdle: anyChange && each.size === 0,
    }))
    .sort(
      (a, b) => Number(a.isFlagged) - Number(b.isFlagged) || Number(a.isIdle) - Number(b.isIdle) || a.size - b.size,
    );
}
