import type { Event } from "../../board/event";
import { messageOf } from "../../board/refusal";
import { Unreachable } from "../../contract/client";
import type { WaitOptions } from "../cards/wait";
import { EXIT, exitCodeOf } from "../exit";
import { findSwarmId } from "../find";
import { openJsonList } from "../json-list";
import { leaveWithReader, within } from "../patience";
import { follow } from "../run/follow";
import { Link } from "../run/link";
import { describeEvent, showProgress } from "../run/progress";
import { describeResult, nextStep } from "../run/result";
import { printable } from "../terminal";

/** Returns the exit code. */
export async function watch(name: string | undefined, options: WaitOptions): Promise<number> {
  const link = await Link.open();
  return name === undefined ? watchBoard(link, options) : watchSwarm(name, link, options);
}

async function watchSwarm(name: string, link: Link, { json, timeout }: WaitOptions): Promise<number> {
  let swarm = await link.persist(
    async (client) => client.getSwarm({ id: await findSwarmId(client, name), wait: 0 }),
    3,
  );
  const { id, status, lastEventId: after } = swarm;
  try {
    if (status === "running" || status === "paused")
      swarm = await follow({ id, after, timeout }, await showProgress(swarm, true), link);
  } catch (error) {
    console.error(`${printable(messageOf(error))} The swarm ${id} is saved, and goes on when Muster is back.`);
    return EXIT.unfinished;
  }
  console.log(json ? JSON.stringify(swarm, null, 2) : describeResult(swarm));
  const advice = nextStep(swarm, link.connection.boardUrl);
  if (advice) console.error(advice);
  return exitCodeOf(swarm.status);
}

async function watchBoard(link: Link, { json, timeout }: WaitOptions): Promise<number> {
  leaveWithReader();
  const list = json ? openJsonList() : undefined;
  let after: number | undefined;
  let announced = false;
  const listen = (signal: AbortSignal) =>
    link.persist(async (client, connected) => {
      for await (const message of client.stream({ after }, signal)) {
        connected();
        if (!announced) console.error("Watching every swarm. Ctrl-C stops watching.");
        announced = true;
        if (message.kind !== "event") continue;
        after = message.event.id;
        (list?.add ?? printEvent)(message.event);
      }
      throw new Unreachable("Muster has stopped.");
    });
  await within(timeout, listen).finally(list?.close);
  return EXIT.done;
}

function printEvent(event: Event): void {
  const line = describeEvent(event, event.swarmId ?? "");
  if (line) console.log(line);
}
