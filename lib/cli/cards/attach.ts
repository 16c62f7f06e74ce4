import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { ATTACHMENT_TOO_LARGE } from "../../board/attachment";
import { SIZES } from "../../board/limits";
import { Refusal } from "../../board/refusal";
import { refuseName } from "../../board/unknown-name";
import { list } from "../../board/words";
import { hasCode } from "../../system/files";
import { findCard } from "../find";
import { type OutputOptions, perform } from "../output";
import { howToUndo } from "../trash/hint";

export async function attach(card: string, file: string, options: OutputOptions & { name?: string }): Promise<void> {
  const content = await contentOf(file);
  const name = options.name ?? basename(file);
  return perform(options, async (client) => {
    const { id, name: key } = await findCard(client, card);
    const result = await client.attachFile({ id, name, content });
    return { result, sentence: `Attached ${name} to ${key}. Its next run is told.` };
  });
}

export function detach(card: string, meant: string, options: OutputOptions): Promise<void> {
  return perform(options, async (client) => {
    const { id, key, attachments } = await client.getCard({ id: (await findCard(client, card)).id });
    const matches = attachments.filter((each) => each.id === meant || each.name === meant);
    const [match, another] = matches;
    if (!match) refuseName("attachment", meant, attachments);
    if (another) {
      const ids = list(matches.map((each) => each.id));
      throw new Refusal(
        "bad_input",
        `Several attachments are named "${meant}". Give one of these ids, which are listed oldest first: ${ids}.`,
      );
    }
    const result = await client.removeAttachment({ id, attachment: match.id });
    return { result, sentence: `Removed ${match.name} from ${key}. ${howToUndo(match.id)}` };
  });
}

async function contentOf(file: string): Promise<string> {
  const stats = await stat(file).catch((error) => {
    throw hasCode(error, "ENOENT") ? new Refusal("bad_input", `There is no file "${file}". Check its path.`) : error;
  });
  if (!stats.isFile())
    throw new Refusal("bad_input", `"${file}" is not a file. To attach a folder, pack it into an archive first.`);
  if (stats.size > SIZES.attachmentBytes) throw new Refusal("too_large", ATTACHMENT_TOO_LARGE);
  return readFile(file, "base64");
}
