import { refuseInput } from "../../board/refusal";
import { allows } from "../../board/transitions";
import { list } from "../../board/words";
import type { Client } from "../../contract/client";
import type { CardDetail } from "../../contract/views";
import { ask, canAsk } from "../ask";
import { connect } from "../connect";
import { findCard } from "../find";
import { type OutputOptions, perform } from "../output";
import { oneLine } from "../terminal";

type MarkOptions = OutputOptions & { takeWork?: boolean; leaveWork?: boolean };

const MOST_FILES = 20;

export async function markDone(name: string, summary: string | undefined, options: MarkOptions): Promise<void> {
  const { client } = await connect();
  const card = await client.getCard({ id: (await findCard(client, name)).id });
  const isUndecided = card.changed && allows(card.status, "mark done") && !options.takeWork && !options.leaveWork;
  const takeWork = isUndecided ? await wantsWork(card, client) : options.takeWork;
  // This connects again, since a background host may have left while the person was reading.
  return perform(options, async (client) => {
    const result = await client.markCardDone({ id: card.id, summary, takeWork });
    return { result, sentence: describe(result) };
  });
}

async function wantsWork({ id, key, branch }: CardDetail, client: Client): Promise<boolean> {
  const paths = (await client.getCardDiff({ id })).files.map(({ path }) => path);
  const changes = oneLine(`${key} has changed ${list(paths, MOST_FILES) || "files"}.`);
  const flags = `Add --take-work to merge that unchecked, or --leave-work to leave it on the branch ${branch}.`;
  if (!canAsk()) refuseInput(`${changes} ${flags}`);
  console.error(changes);
  const answer = await ask(`Take its work, unchecked, or leave it on ${branch}? [take/leave] `);
  if (!/^(t|take|l|leave)$/i.test(answer)) refuseInput(`It was not marked done. ${flags}`);
  return /^t/i.test(answer);
}

function describe({ key, status, branch }: CardDetail): string {
  if (status !== "done") return `Took the work of ${key}, unchecked. It is done once that is merged.`;
  return `Marked ${key} as done.${branch ? ` Its work was not merged, and is on the branch ${branch}.` : ""}`;
}
