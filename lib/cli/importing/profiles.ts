import { IMPORT_SIZES, type ImportChoices, type ImportedFile } from "../../board/profile-import";
import { Refusal } from "../../board/refusal";
import { ask, canAsk } from "../ask";
import { connect } from "../connect";
import { baseOf } from "../run/plan-file";
import { describeImport } from "./describe-profiles";
import type { LocalFile } from "./file";

export interface ProfileOptions extends ImportChoices {
  print?: boolean;
  yes?: boolean;
  json?: boolean;
}

export async function importProfiles(files: LocalFile[], options: ProfileOptions): Promise<void> {
  const { print, yes, json, allowCommands, replace, model } = options;
  const input = { files: files.map(asSent), allowCommands, replace, model };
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

function asSent({ name, text, path }: LocalFile): ImportedFile {
  if (text.length > IMPORT_SIZES.fileCharacters) throw new Refusal("too_large", `${name} is over 1 MB. Shorten it.`);
  return { name, text, dir: baseOf(path ? name : "-") };
}

async function agrees(path: string): Promise<boolean> {
  if (!canAsk()) {
    throw new Refusal(
      "bad_input",
      "Nothing was written, because Muster cannot ask you without a terminal. Add --yes to write it.",
    );
  }
  return /^y(es)?$/i.test(await ask(`\nWrite this to ${path}? [y/N] `));
}
