import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { IMPORT_SIZES, type ImportChoices, type ImportedFile } from "../../board/profile-import";
import { Refusal } from "../../board/refusal";
import { formatOf } from "../../config/importing/recognise";
import { isDirectory } from "../../system/files";
import { connect } from "../connect";
import { baseOf, readInput } from "../run/plan-file";
import { describeImport } from "./describe-profiles";

export interface ProfileImportOptions extends ImportChoices {
  print?: boolean;
  yes?: boolean;
  json?: boolean;
}

/** Whether the text is a Claude Code subagent or a Hermes config. */
export function holdsProfiles(text: string): boolean {
  return formatOf(text) !== undefined;
}

/** Each of `paths` is a file, a folder, "-", or a file that has been read already. */
export async function importProfiles(paths: (string | ImportedFile)[], options: ProfileImportOptions): Promise<void> {
  const { print, yes, json, allowCommands, replace, model } = options;
  const input = { files: await readAll(paths), allowCommands, replace, model };
  let result = await (await connect()).client.previewProfileImport(input);
  const writes = !print && result.diff !== "";
  if (!json) console.log(describeImport(result, options, process.stdout));
  else if (writes && !yes) console.error(describeImport(result, options, process.stderr));

  if (writes && (yes || (await agrees(result.path)))) {
    // A background host may have left while the person was reading.
    result = await (await connect()).client.importProfiles({ ...input, version: result.version });
  }
  if (json) console.log(JSON.stringify(result, null, 2));
  else
    console.log(result.written ? `\nWrote ${result.path}. Check it with \`muster doctor\`.` : "\nNothing was written.");
}

async function readAll(paths: (string | ImportedFile)[]): Promise<ImportedFile[]> {
  const all = paths.flatMap((path) => (typeof path === "string" && isDirectory(path) ? filesIn(path) : [path]));
  if (all.length > IMPORT_SIZES.files) {
    throw new Refusal(
      "too_large",
      `That is over ${IMPORT_SIZES.files} files. Name a folder of subagents, such as .claude/agents.`,
    );
  }
  const files: ImportedFile[] = [];
  for (const path of all) {
    const file =
      typeof path === "string"
        ? { name: path === "-" ? "stdin" : path, text: await readInput(path), dir: baseOf(path) }
        : path;
    if (file.text.length > IMPORT_SIZES.fileCharacters)
      throw new Refusal("too_large", `${file.name} is over 1 MB. Shorten it.`);
    files.push(file);
  }
  return files;
}

/** A Hermes home is full of skills, which look like subagents, so its config stands for it. */
function filesIn(dir: string): string[] {
  if (readdirSync(dir).includes("config.yaml")) return [join(dir, "config.yaml")];
  const names = readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((name) => /(?<!SKILL)\.md$/i.test(name));
  if (names.length === 0)
    throw new Refusal("bad_input", `${dir} holds no .md file and no config.yaml. Check the path.`);
  return names.sort().map((name) => join(dir, name));
}

async function agrees(path: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new Refusal("bad_input", "Nothing was written, since there is no terminal to ask on. Add --yes to write it.");
  }
  const terminal = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt: `\nWrite this to ${path}? [y/N] `,
  });
  try {
    terminal.prompt();
    for await (const line of terminal) return /^y(es)?$/i.test(line.trim());
    return false;
  } finally {
    terminal.close();
  }
}
