import { newId } from "../../system/ids";
import { EXIT } from "../exit";
import { type OutputOptions, printJson } from "../output";
import { Link, POLL_SECONDS } from "../run/link";
import { printable } from "../terminal";
import { explainInterruption } from "../within";
import { printDraft } from "./print";

/** Returns the exit code. */
export async function draft(
  goal: string,
  options: OutputOptions & { profile?: string; board?: string },
): Promise<number> {
  const link = await Link.open();
  const request = { goal, profile: options.profile, board: options.board, cwd: process.cwd(), idempotencyKey: newId() };
  let planning = await link.persist((client) => client.startPlanning({ ...request, wait: 0 }), 3);
  const { id, profile } = planning.card;
  console.error(`"${profile}" is planning. \`muster logs -f ${id}\` shows its work.`);
  explainInterruption(id);
  while (
    planning.card.status === "running" ||
    (planning.card.status === "queued" && planning.card.waitingOn?.kind !== "profile")
  ) {
    planning = await link.persist((client) => client.getPlanning({ id, wait: POLL_SECONDS }));
  }

  if (planning.draft) {
    await printDraft(planning.draft, link.connection, options);
    return EXIT.done;
  }
  const { error, waitingOn } = planning.card;
  if (options.json) printJson(planning);
  console.error(printable(`There is no draft yet. ${waitingOn?.text ?? error ?? "The planner was cancelled."}`));
  const next = waitingOn ? `See \`muster show ${id}\`.` : `\`muster retry ${id}\` has the planner try again.`;
  console.error(`${next} The draft appears on the board when that card is done.`);
  return waitingOn ? EXIT.unfinished : EXIT.failed;
}
