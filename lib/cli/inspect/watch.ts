import type { Event } from "../../board/event";
import { count } from "../../board/words";
import { Unreachable } from "../../contract/client";
import type { WaitOptions } from "../cards/wait";
import { EXIT } from "../exit";
import { findSwarmId } from "../find";
import { openJsonList } from "../json-list";
import { watchToResult } from "../run/follow";
import { Link } from "../run/link";
import { describeEvent } from "../run/progress";
import { leaveWithReader, within } from "../within";

/** Returns the exit code. */
export async function watch(name: string | undefined, options: WaitOptions): Promise<number> {
  const link = await Link.open();
  if (name === undefined) return watchBoard(link, options);
  return watchToResult(await link.persist((client) => findSwarmId(client, name), 3), options, link);
}

async function watchBoard(link: Link, { json, timeout }: WaitOptions): Promise<number> {
  leaveWithReader();
  const list = json ? openJsonList() : undefined;
  const print = newsPrinter();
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
        (list?.add ?? print)(message.event);
      }
      throw new Unreachable("Muster has stopped.");
    });
  await within(timeout, listen).finally(list?.close);
  return EXIT.done;
}

/** The events that an archive brings are history, so one line stands for them. */
function newsPrinter(): (event: Event) => void {
  let history = 0;
  return (event) => {
    if (history-- > 0) return;
    const isImport = event.type === "board.imported";
    if (isImport) history = Number(event.data.events);
    const line = isImport
      ? `Imported ${count(Number(event.data.swarms), "swarm")} from an archive.`
      : describeEvent(event, event.swarmId ?? "");
    if (line) console.log(line);
  };
}
