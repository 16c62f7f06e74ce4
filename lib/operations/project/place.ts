import { isAbsolute, join, relative, sep } from "node:path";
import { realPathOf, rootAbove } from "../../config/project/root";
import { isInside } from "../../system/files";
import type { Services } from "../call";

interface Place {
  /** The top of the user's checkout. */
  root: string;
  way: string[];
}

/** The checkout whose project file counts in a directory. For a card's worktree, that is the one it was cut from. */
export function placeOf(written: string | null | undefined, { home, store }: Services): Place | undefined {
  if (!written || !isAbsolute(written)) return undefined;
  const dir = realPathOf(written);
  const own = (folder: string) => join(realPathOf(home.root), relative(home.root, folder));
  if (isInside(own(home.workspaces), dir)) {
    const [cardId = "", ...way] = foldersBetween(own(home.workspaces), dir);
    const card = store.cards.find(cardId);
    const repository = card && store.swarms.get(card.swarmId).repository;
    return repository ? { root: realPathOf(repository.root), way } : undefined;
  }
  // These hold workers' work too, and are nobody's checkout.
  if ([home.checkouts, home.experiment("")].some((folder) => isInside(own(folder), dir))) return undefined;
  const root = rootAbove(dir);
  return root === undefined ? undefined : { root, way: foldersBetween(root, dir) };
}

function foldersBetween(above: string, dir: string): string[] {
  return relative(above, dir).split(sep).filter(Boolean);
}
