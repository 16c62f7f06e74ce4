import { basename } from "node:path";
import type { Plan } from "../../board/plan";
import { titleOf } from "../../plan/records";
import type { Store } from "../../store/store";
import { cardsOf } from "./merge";

/** A file's path or, where that is not known, its name; and the tag that was read. */
type Source = [place: string, tag: string | null];

const MOST_COMPARED = 20;

export function sourceOf(...source: Source): string {
  return JSON.stringify(source);
}

/**
 * The latest import of this file to the board. A browser tells only a file's name, and many are called tasks.md, so
 * unless both paths are known the two must also share half their tasks.
 */
export function earlierImport(plan: Plan, source: string, board: string, { imports }: Store) {
  const [place, tag]: Source = JSON.parse(source);
  const namesakes = imports.ofBoard(board).filter((each) => {
    const [other, otherTag]: Source = JSON.parse(each.source);
    const isAlike = isPath(place) && isPath(other) ? other === place : basename(other) === basename(place);
    return isAlike && otherTag === tag;
  });
  const tasks = new Set(tasksOf(plan));
  for (const candidate of namesakes.slice(0, MOST_COMPARED)) {
    const filed = imports.planOf(candidate.swarmId);
    const old = tasksOf(filed);
    const sharesHalf = 2 * old.filter((task) => tasks.has(task)).length >= Math.min(old.length, tasks.size);
    if (!sharesHalf && !(isPath(place) && candidate.source === source)) continue;
    // A path, once it is known, keeps files of the same name in other folders from this draft.
    return { swarmId: candidate.swarmId, filed, source: isPath(place) ? source : candidate.source };
  }
  return undefined;
}

function isPath(place: string): boolean {
  return place !== basename(place);
}

function tasksOf(plan: Plan): string[] {
  return cardsOf(plan).map((card) => `${card.key} ${titleOf(card)}`);
}
