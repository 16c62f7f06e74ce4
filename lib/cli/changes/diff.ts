import { count, shellWord } from "../../board/words";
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

type DiffOptions = OutputOptions & { stat?: boolean };

export async function diff(name: string, path: string | undefined, { json, stat }: DiffOptions): Promise<void> {
  const { client } = await connect();
  const { kind, id } = await findSubject(client, name);
  const changes = await client[kind === "card" ? "getCardDiff" : "getSwarmDiff"]({ id, path });
  if (json) return printJson(changes);
  if (changes.files.length === 0)
    return console.error(path ? `${oneLine(path)} has not been changed.` : "Nothing has been changed.");
  if (stat) console.log(statOf(changes.files));
  // A pipe gets every character, carriage returns included, or the patch would no longer apply.
  else out.write(out.isTTY ? coloured(changes.patch) : changes.patch);
  if (changes.commit) console.error(`Commit ${changes.commit}`);
  if (stat || !changes.truncated) return;
  console.error(path ? "The patch was cut short. Read the rest with git." : leftOut(id, changes.files));
  process.exitCode = EXIT.unfinished;
}

function leftOut(id: string, files: Diff["files"]): string {
  // Commander would take a path that starts with a dash for an option.
  const commands = files
    .filter(({ truncated }) => truncated)
    .map(({ path }) => `  muster diff ${id} ${path.startsWith("-") ? "-- " : ""}${printable(shellWord(path))}`);
  return [`The patch is too large, and lacks ${count(commands.length, "file")}. To see each:`, ...commands].join("\n");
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
