import { count } from "../../board/words";
import type { OutputOf } from "../../contract";
import type { WaitOptions } from "../cards/wait";
import { EXIT } from "../exit";
import { findSwarmId } from "../find";
import { print } from "../output";
import { watchToResult } from "../run/follow";
import { Link } from "../run/link";
import { nextStep } from "../run/result";
import { oneLine } from "../terminal";
import { withNotice } from "./notice";

type UpdateOptions = WaitOptions & { from?: string; profile?: string };

/** Returns the exit code. */
export async function update(name: string, { from, profile, ...options }: UpdateOptions): Promise<number> {
  const link = await Link.open();
  const { client, boardUrl } = link.connection;
  const id = await findSwarmId(client, name);
  const notice = !options.json && "Checking the result of the update. This can take minutes.";
  const result = await withNotice(notice, client.updateSwarm({ id, from, profile }));
  const sentence = oneLine(describe(result));
  if (result.cardId !== null) {
    console.error(sentence);
    return watchToResult(id, { ...options, toJson: (swarm) => ({ ...result, swarm }) }, link);
  }
  print(options, result, sentence);
  const advice = nextStep(result.swarm, boardUrl);
  if (advice) console.error(advice);
  return EXIT.done;
}

function describe({ from, commits, cardId, swarm }: OutputOf<"updateSwarm">): string {
  const news = `${count(commits, "new commit")} of ${from}`;
  if (commits === 0) return `${swarm.git?.branch} has all of ${from} already.`;
  if (cardId === null) return `Brought ${news} into ${swarm.git?.branch}. No check fails.`;
  const key = swarm.cards.find(({ id }) => id === cardId)?.key;
  return `The swarm's work conflicts with ${news}, or a check fails on the two together. The card ${key} (${cardId}) will fix that.`;
}
