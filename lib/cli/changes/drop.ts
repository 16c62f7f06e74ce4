import { Refusal, refuse, refuseInput } from "../../board/refusal";
import { capitalize, count, list } from "../../board/words";
import type { Client } from "../../contract/client";
import type { DropView } from "../../contract/drops";
import { isUnderWay } from "../../contract/progress";
import type { SwarmResult } from "../../contract/views";
import { agrees, canAsk } from "../ask";
import type { WaitOptions } from "../cards/wait";
import { pad, widthOfKeys } from "../columns";
import { connect } from "../connect";
import { EXIT } from "../exit";
import { findCard } from "../find";
import { print } from "../output";
import { describeFlags } from "../run/flags";
import { watchToResult } from "../run/follow";
import { Link, POLL_SECONDS } from "../run/link";
import { nextStep, verdict } from "../run/result";
import { oneLine, printable, warn } from "../terminal";
import { within } from "../within";

type DropOptions = WaitOptions & { yes?: boolean; undo?: boolean; revert?: boolean };

/** Returns the exit code. */
export async function drop(name: string, { yes, undo, revert, ...options }: DropOptions): Promise<number> {
  const link = await Link.open();
  const { client } = link.connection;
  const { id, name: key } = await findCard(client, name);
  if (undo || revert) {
    const swarm = await (undo ? client.undoDrop({ id }) : client.revertCard({ id }));
    const deed = undo ? `Brought back ${key}, and all that went with it.` : `Started a swarm that reverts ${key}.`;
    console.error(oneLine(deed));
    return watchToResult(swarm.id, options, link);
  }

  const { cards, mergedInto } = await client.previewDrop({ id });
  if (mergedInto !== null)
    refuse(
      `The work of ${key} is in ${mergedInto} already, so it cannot be dropped. To revert ${keysOf(cards)} instead, run:\n  muster drop ${id} --revert`,
    );
  console.error(describe(cards));
  if (!yes && !canAsk())
    refuseInput(
      `Nothing was dropped, because Muster cannot ask you without a terminal. To drop it, run: muster drop ${id} --yes`,
    );
  if (!yes && !(await agrees(cards.length > 1 ? "Drop them?" : "Drop it?"))) refuse("Nothing was dropped.");
  // A background host may have left while the person was reading.
  link.connection = await connect();
  const rebuilt = await link.persist((client) => seeThrough(client, id, cards), 3);
  console.error(oneLine(`Dropped ${keysOf(cards)}. To undo that: muster drop ${id} --undo`));
  return attendCheck(rebuilt, options, link);
}

/** If the server has died in the middle, asking the next one makes it finish the drop, and then refuse to do it twice. */
async function seeThrough(client: Client, id: string, cards: DropView["cards"]): Promise<SwarmResult> {
  try {
    return await client.dropCard({ id, cards: cards.map((card) => card.id) });
  } catch (error) {
    const card = error instanceof Refusal ? await client.getCard({ id }) : undefined;
    if (!card?.dropped) throw error;
    return client.getSwarm({ id: card.swarmId });
  }
}

function keysOf(cards: DropView["cards"]): string {
  return list(
    cards.map(({ key }) => key),
    10,
  );
}

function describe(cards: DropView["cards"]): string {
  const width = widthOfKeys(cards);
  const lines = cards.map(({ key, status, title, why }, at) => {
    // The reason is worded for the card once it has been dropped.
    const text = at === 0 ? (title === key ? "" : title) : capitalize(why.replace(/^Dropped,? (because )?/, ""));
    return `  ${pad(key, width)}  ${oneLine(`(${status}) ${text}`)}`;
  });
  return [`This takes ${count(cards.length, "card")} off the swarm:`, ...lines].join("\n");
}

/** The exit code is that of the check alone: what else the swarm lacks is no fault of the drop. */
async function attendCheck(rebuilt: SwarmResult, options: WaitOptions, link: Link): Promise<number> {
  const { id } = rebuilt;
  const read = (wait?: number, signal?: AbortSignal) =>
    link.persist((client) => client.getSwarm({ id, wait }, signal), 3);
  let swarm = await read(0);
  if (isOnlyChecking(swarm)) {
    console.error("Checking the branch as it now is. Ctrl-C stops waiting for that.");
    await within(options.timeout, async (signal) => {
      while (isOnlyChecking(await read(POLL_SECONDS, signal)));
    });
    swarm = await read();
  }
  warn(swarm.warnings.filter((warning) => !rebuilt.warnings.includes(warning)));
  const broken = await brokenChecksOf(id, link);
  const outcome = printable(describeCheck(swarm, broken));
  const parts = [outcome, describeFlags(swarm.cards, process.stdout), verdict(swarm)];
  print(options, swarm, parts.filter(Boolean).join("\n\n"));
  const advice = nextStep(swarm, link.connection.boardUrl);
  if (advice) console.error(advice);
  return broken?.length || (!broken && isOnlyChecking(swarm)) ? EXIT.unfinished : EXIT.done;
}

/** A branch is checked once its cards have come to rest, which may be hours away. */
function isOnlyChecking({ status, cards }: SwarmResult): boolean {
  return status === "running" && !cards.some(isUnderWay);
}

/** Gives nothing unless the branch has been checked since it was rebuilt. */
async function brokenChecksOf(swarm: string, link: Link): Promise<string[] | undefined> {
  const { events } = await link.persist(
    (client) => client.listEvents({ swarm, type: ["swarm.rebuilt", "swarm.checked"], newest: true, limit: 1 }),
    3,
  );
  const broken = events[0]?.data.broken;
  return Array.isArray(broken) ? broken : undefined;
}

function describeCheck(swarm: SwarmResult, broken: string[] | undefined): string {
  if (broken?.length) return `The branch now fails ${list(broken.map((command) => `\`${command}\``))}.`;
  if (broken) return "The check of the branch found nothing broken.";
  if (isOnlyChecking(swarm)) return "The check of the branch is not over.";
  return swarm.status === "cancelled"
    ? "The branch was not checked, because the swarm is cancelled. A merge checks it."
    : "The branch will be checked once the swarm's other cards have come to rest.";
}
