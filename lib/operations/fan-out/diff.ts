import type { Card } from "../../board/card";
import { branchOf } from "../../board/swarm";
import type { Store } from "../../store/store";
import type { Range } from "../../workspaces/git/diff";
import type { Git } from "../../workspaces/git/git";
import { stepsBetween, without } from "../../workspaces/git/history";

/** What a card's items have changed together. Other cards' commits may lie between theirs. */
export async function rangeOfItems(items: Card[], git: Git, store: Store): Promise<Range | undefined> {
  const swarm = items[0] && store.swarms.get(items[0].swarmId);
  const tip = swarm?.repository && (await git.tipOf(branchOf(swarm)));
  if (!tip || !swarm.repository) return undefined;
  const ids = new Set(items.map(({ id }) => id));
  const history = await stepsBetween(git, swarm.repository.commit, tip);
  const own = history.filter(({ cardId }) => ids.has(cardId));
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last) return undefined;
  const isUnbroken = history.indexOf(last) - history.indexOf(first) === own.length - 1;
  return { git, from: isUnbroken ? first.base : await without(git, last.commit, own), to: last.commit };
}
