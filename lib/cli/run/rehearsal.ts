import { whyHeld } from "../../board/rehearsal";
import type { CardView, SwarmResult } from "../../contract/views";
import { EXIT } from "../exit";
import { indented, mark, paint, warn } from "../terminal";
import { within } from "../within";
import { Link } from "./link";
import { remedies } from "./remedies";

/** A script must not be kept for long, and a missing program or a mistyped setup shows sooner than this. */
export const UNWATCHED_SECONDS = 20;
const POLL_SECONDS = 0.5;

export const REHEARSING = "Rehearsing the setup and the checks on the base.";

/** The output of what failed. Empty unless the rehearsal holds the swarm. */
export function describeHold(swarm: SwarmResult, stream: NodeJS.WriteStream): string {
  if (!isHeld(swarm)) return "";
  return `${mark("failed", stream)} ${paint("bold", "The rehearsal failed", stream)}\n${indented(whyHeld(swarm.rehearsal))}`;
}

export function isHeld({ rehearsal, status }: SwarmResult): boolean {
  return rehearsal?.status === "held" && status !== "cancelled";
}

/** A command that would return at once stays for the rehearsal, so that nobody walks away from a swarm that is held. */
export async function outwaitRehearsal(first: SwarmResult, link: Link, timeout?: number): Promise<SwarmResult> {
  if (!isRehearsing(first)) return first;
  const { id } = first;
  console.error(`${REHEARSING} Ctrl-C stops waiting for that, and the swarm ${id} goes on.`);
  const read = (wait?: number, signal?: AbortSignal) =>
    link.persist((client) => client.getSwarm({ id, wait, brief: signal !== undefined }, signal), 3);
  await within(timeout ?? (process.stderr.isTTY ? undefined : UNWATCHED_SECONDS), async (signal) => {
    while (isRehearsing(await read(POLL_SECONDS, signal)));
  });
  const swarm = await read();
  warn(swarm.warnings.filter((warning) => !first.warnings.includes(warning)));
  if (swarm.rehearsal?.status === "passed") console.error("The rehearsal passed.");
  if (isRehearsing(swarm))
    console.error(`The rehearsal is not over, and may yet hold the swarm. \`muster watch ${id}\` follows it.`);
  return swarm;
}

/** For a command that has printed its own result. Tells how the rehearsal ends, if there is one, and returns the exit code. */
export async function attendRehearsal(work: SwarmResult | CardView, timeout?: number): Promise<number> {
  if (!awaitsRehearsal(work)) return EXIT.done;
  const link = await Link.open();
  const read = (id: string) => link.persist((client) => client.getSwarm({ id, brief: true }), 3);
  const swarm = await outwaitRehearsal("cards" in work ? work : await read(work.swarmId), link, timeout);
  if (!isHeld(swarm)) return EXIT.done;
  const waiting = swarm.cards.filter(({ waitingOn }) => waitingOn?.kind === "rehearsal_failed");
  console.error([describeHold(swarm, process.stderr), ...remedies(waiting)].join("\n\n"));
  return EXIT.unfinished;
}

function awaitsRehearsal(work: SwarmResult | CardView): boolean {
  if ("cards" in work) return isRehearsing(work) || isHeld(work);
  return work.waitingOn?.kind === "rehearsal" || work.waitingOn?.kind === "rehearsal_failed";
}

function isRehearsing({ rehearsal, status }: SwarmResult): boolean {
  return rehearsal?.status === "running" && status !== "cancelled";
}
