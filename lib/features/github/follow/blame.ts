import { groupBy, maxBy } from "../../../board/lists";
import type { Call } from "../../../operations/call";
import { repositoryOf } from "../../../operations/candidates";
import { CARD_TRAILER, cardIdIn } from "../../../store/commit-message";
import { literally } from "../../../workspaces/git/git";
import type { Lines } from "./remarks";

const CARD_OF_COMMIT = `--format=%(trailers:key=${CARD_TRAILER},valueonly,separator=%x20)`;

/** The id of the card that wrote most of these lines or, if none wrote any, of the last to change their file. */
export async function writerOf({ commit, path, range }: Lines, swarmId: string, pushed: string, call: Call) {
  const { repository, git } = repositoryOf(swarmId, call);
  const seen = (/^[\da-f]{40,64}$/.test(commit) && (await git.resolve(`${commit}^{commit}`))) || pushed;
  const history = `${repository.commit}..${seen}`;
  const cardsOf = async (...args: string[]) =>
    ((await git.ask(["log", CARD_OF_COMMIT, ...args], { no: 128 })) ?? "")
      .split("\n")
      .map(cardIdIn)
      .filter((id) => call.store.cards.find(id)?.swarmId === swarmId);

  const blame = range && (await git.ask(["blame", "-s", "-l", `-L${range.join()}`, history, "--", path], { no: 128 }));
  // A line from before the swarm begins with "^".
  const commits = groupBy(blame?.match(/^[\da-f]{40,64}/gm) ?? [], (each) => each);
  const most = maxBy([...commits], ([, lines]) => lines.length)?.[0];
  return (most && (await cardsOf("-1", most, "--"))[0]) ?? (await cardsOf(history, "--", literally(path)))[0];
}
