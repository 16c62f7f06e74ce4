import type { TranscriptEntry } from "../../board/transcript";
import { isUnderWay } from "../../contract/progress";
import type { RunView } from "../../contract/views";
import { pause, systemClock } from "../../system/clock";
import { findCard } from "../find";
import { openJsonList } from "../json-list";
import { Link } from "../run/link";
import { paint } from "../terminal";
import { leaveWithReader } from "../within";
import { isScript, openTranscript } from "./transcript";

interface LogOptions {
  json?: boolean;
  follow?: boolean;
  all?: boolean;
}

const LOOK_AGAIN_MS = 250;

export async function logs(name: string, { json, follow, all }: LogOptions): Promise<void> {
  leaveWithReader();
  const link = await Link.open();
  const { id } = await link.persist((client) => findCard(client, name), 3);
  // Waiting for a card, however briefly, is what makes a background host take it on.
  const read = () => link.persist((client) => client.getCard({ id, wait: follow ? 0 : undefined }));
  let card = await read();
  const out = json ? openJsonList() : openTranscript();
  const first = all ? 0 : await startOfLatest(card.runs, link);
  try {
    for (let index = first; ; index++) {
      while (follow && !card.runs[index] && isUnderWay(card)) {
        await pause(systemClock, LOOK_AGAIN_MS);
        card = await read();
      }
      const run = card.runs[index];
      if (!run) break;
      if (!json && index > first) console.error(paint("dim", `── The next run: ${run.label} ──`, process.stderr));
      for await (const entry of entriesOf(run, link, follow)) out.add(entry);
      if (follow) card = await read();
    }
  } finally {
    out.close();
  }
  if (card.runs.length === 0) console.error(`The card has not run. It is ${card.status}.`);
}

/** A run that only merges what the one before it handed off has no worker, and on its own would say little or nothing. */
async function startOfLatest(runs: RunView[], link: Link): Promise<number> {
  for (const [index, run] of [...runs.entries()].reverse()) {
    if (runs[index - 1]?.outcome !== "handed_off") return index;
    for await (const entry of entriesOf(run, link)) if (entry.kind !== "notice" && !isScript(entry)) return index;
  }
  return 0;
}

async function* entriesOf({ id }: RunView, link: Link, follow = false): AsyncGenerator<TranscriptEntry> {
  for (let from = 0; ; ) {
    const page = await link.persist((client) => client.getTranscript({ id, from }));
    yield* page.entries;
    from = page.next;
    if (page.more) continue;
    if (!follow || !page.live) return;
    await pause(systemClock, LOOK_AGAIN_MS);
  }
}
