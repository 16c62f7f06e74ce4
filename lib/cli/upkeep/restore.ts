import { resolve } from "node:path";
import { Refusal } from "../../board/refusal";
import { count } from "../../board/words";
import { restore } from "../../server/restore";
import { homeAt } from "../../system/home";
import { oneLine, printable } from "../terminal";

export async function restoreBackup(file: string, { json }: { json?: boolean }): Promise<void> {
  if (process.env.MUSTER_URL) {
    throw new Refusal("bad_input", "A restore works on this machine's home, and not through MUSTER_URL. Unset that.");
  }
  const home = homeAt();
  const restored = await restore(resolve(file), home, Date.now());
  if (json) return console.log(JSON.stringify(restored, null, 2));

  const { files, paused, replaced } = restored;
  const lines = [
    `Restored the database${files === null ? "" : ` and ${count(files, "file")}`} into ${home.root}.`,
    ...(replaced ? [`What was there is in ${replaced}.`] : []),
    ...paused.map(({ id, title }) => `Paused "${oneLine(title)}", which was running: \`muster resume ${id}\`.`),
    "Tokens are as they were then, so one that was revoked since works again: `muster token list`.",
  ];
  console.log(printable(lines.join("\n")));
}
