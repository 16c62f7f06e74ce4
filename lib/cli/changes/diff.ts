import { count } from "../../board/words";
import type { Diff } from "../../contract/changes";
import { pad, widest } from "../columns";
import { connect } from "../connect";
import { EXIT } from "../exit";
import { findSubject } from "../find";
import { type OutputOptions, printJson } from "../output";
import { oneLine, paint, printable, type Style } from "../terminal";

const out = process.stdout;
const WIDEST_NAME = 60;
const STYLES: [RegExp, Style][] = [
  [/^(diff |index |--- |\+\+\+ )/, "bold"],
  [/^@@/, "cyan"],
  [/^\+/, "green"],
  [/^-/, "red"],
];

export async function diff(name: string, { json, stat }: OutputOptions & { stat?: boolean }): Promise<void> {
  const { client } = await connect();
  const { kind, id } = await findSubject(client, name);
  const changes = await (kind === "card" ? client.getCardDiff({ id }) : client.getSwarmDiff({ id }));
  if (json) return printJson(changes);
  if (changes.files.length === 0) return console.error("Nothing has been changed.");
  if (stat) return console.log(statOf(changes.files));
  // A pipe gets every character, carriage returns included, or the patch would no longer apply.
  out.write(out.isTTY ? coloured(changes.patch) : changes.patch);
  if (!changes.truncated) return;
  console.error("The patch is too large, and lacks its last files. --stat lists them all.");
  process.exitCode = EXIT.unfinished;
}

function coloured(patch: string): string {
  return printable(patch).replace(/.+/g, (line) => {
    const style = STYLES.find(([start]) => start.test(line))?.[1];
    return style ? paint(style, line, out) : line;
  });
}

function statOf(files: Diff["files"]): string {
  const nameOf = ({ path, from }: (typeof files)[number]) => oneLine(from === null ? path : `${from} → ${path}`);
  const width = widest(files.map(nameOf), WIDEST_NAME);
  const figures = (added: number, removed: number) =>
    `${paint("green", `+${added}`, out)} ${paint("red", `-${removed}`, out)}`;
  const total = (side: "added" | "removed") => files.reduce((sum, file) => sum + file[side], 0);
  return [
    ...files.map(
      (file) => `${pad(nameOf(file), width)}  ${file.binary ? "binary" : figures(file.added, file.removed)}`,
    ),
    `${count(files.length, "file")} changed, ${figures(total("added"), total("removed"))}`,
  ].join("\n");
}
