import { resolve } from "node:path";
import { Refusal } from "../../board/refusal";
import { count, list } from "../../board/words";
import { restore } from "../../server/restore";
import { homeAt } from "../../system/home";
import { oneLine, printable } from "../terminal";

interface Options {
  json?: boolean;
  keepTokens?: boolean;
}

export async function restoreBackup(file: string, { json, keepTokens }: Options): Promise<void> {
  if (process.env.MUSTER_URL) {
    throw new Refusal(
      "bad_input",
      "A restore works on this machine's home, and not through MUSTER_URL. Unset MUSTER_URL and try again.",
    );
  }
  const home = homeAt();
  const restored = await restore(resolve(file), home, Date.now(), { keepTokens });
  if (json) return console.log(JSON.stringify(restored, null, 2));

  const { files, paused, revoked, replaced } = restored;
  const lines = [
    `Restored the database${files === null ? "" : ` and ${count(files, "file")}`} into ${home.root}.`,
    ...(replaced ? [`What was there is in ${replaced}.`] : []),
    ...paused.map(({ id, title }) => `Paused "${oneLine(title)}", which was running: \`muster resume ${id}\`.`),
    ...(revoked.length > 0 ? [revocationText(revoked, keepTokens)] : []),
    ...(keepTokens
      ? ["A token that was revoked in another home since the backup works again: `muster token list`."]
      : []),
  ];
  console.log(printable(lines.join("\n")));
}

function revocationText(names: string[], keepTokens = false): string {
  const advice = keepTokens
    ? "Make new links."
    : "Make new ones or, if you know that none was revoked, restore again with --keep-tokens.";
  return `Revoked ${list(names, 20)}, because this home cannot tell whether they were revoked after the backup. ${advice}`;
}
