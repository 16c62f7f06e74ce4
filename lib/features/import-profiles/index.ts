import { stripVTControlCharacters } from "node:util";
import { plainLines, profileFormatOf } from "../../board/import-kind";
import { IMPORT_SIZES, type ImportChoices, type ImportedFile, type ImportFindings } from "../../board/profile-import";
import { badInput, Refusal } from "../../board/refusal";
import { isMapping } from "../../config/document/check";
import { readSource } from "../../config/document/source";
import { editConfigText, keyIn } from "../../config/edit/edit";
import type { ConfigFile } from "../../config/edit/file";
import type { Change } from "../../config/edit/nodes";
import { parseConfig } from "../../config/load";
import { findModel } from "../../config/models";
import { diffOf } from "./diff";
import { Draft } from "./draft";
import { importHermes } from "./hermes";
import { withoutKeys } from "./secrets";
import { importSubagent } from "./subagent";

const NEITHER =
  'is neither a Claude Code subagent (Markdown that opens with "---" and a "name") nor a Hermes config.yaml';

interface ProfileImport extends ImportFindings {
  /** The config as it would be. */
  text: string;
  diff: string;
}

/** Works out what the files would do to the config, and writes nothing. */
export function planImport(
  files: ImportedFile[],
  config: Pick<ConfigFile, "text" | "path">,
  choices: ImportChoices,
): ProfileImport {
  const draft = new Draft(parseConfig(config.text, config.path).config, choices);
  const model = choices.model && findModel(choices.model, draft.before);
  if (model && typeof model === "string") throw badInput([{ path: ["model"], message: model }]);
  if (files.reduce((sum, { text }) => sum + text.length, 0) > IMPORT_SIZES.totalCharacters) {
    throw new Refusal("too_large", "These files hold over 4 MB together. Import fewer at a time.");
  }
  if (!files.some(({ text }) => profileFormatOf(text))) {
    throw new Refusal("bad_input", `${files.length === 1 ? files[0]?.name : "Each of these files"} ${NEITHER}.`);
  }
  for (const file of files) read(file, draft);
  draft.file = "";
  draft.dropUnknownDelegates();

  const changes = changesOf(draft, readSource(config.text).value);
  const text = changes.length > 0 ? editConfigText(config.text, changes) : config.text;
  parseConfig(text, config.path);
  return { ...draft.findings, text, diff: diffOf(config.text, text) };
}

function read({ name, text, dir }: ImportedFile, draft: Draft): void {
  draft.file = name;
  const format = profileFormatOf(text);
  try {
    if (format === "subagent") importSubagent(stripVTControlCharacters(plainLines(text)).replaceAll("\0", ""), draft);
    else if (format === "hermes") importHermes(plainLines(text), dir, draft);
    else draft.tell("", `Left out, because it ${NEITHER}.`);
  } catch (error) {
    if (!(error instanceof Refusal && error.faults.length > 0)) throw error;
    // The parser quotes what it stumbles on. The lines are this file's, and so stay in the message.
    throw new Refusal(error.code, withoutKeys(error.message).replace(/(?<=: )".{8,}"\.$/gm, "…"));
  }
}

/** An entry is written key by key, which gives its lists the style of the rest of the config. */
function changesOf({ additions }: Draft, written: unknown): Change[] {
  return additions.flatMap(({ section, name, value }): Change[] => {
    const key = keyIn(written, section);
    if (!isMapping(value)) return [{ path: [key, keyIn(isMapping(written) && written[key], name)], value }];
    const settings = Object.entries(value).map(([setting, each]) => ({ path: [key, name, setting], value: each }));
    return [{ path: [key, name], value: {} }, ...settings];
  });
}
