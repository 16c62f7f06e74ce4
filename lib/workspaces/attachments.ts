import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Home } from "../system/home";

/** Even at four bytes a character, a name fits the 255 bytes that file systems allow. */
const NAME_CHARACTERS = 60;

/** Returns the path of the copy, which is on disk by then. */
export async function keepAttachment(id: string, name: string, content: Uint8Array, home: Home): Promise<string> {
  const path = join(home.attachment(id), fileNameFor(name));
  await mkdir(home.attachment(id), { recursive: true });
  await writeFile(path, content, { mode: 0o400, flush: true });
  return path;
}

export function discardAttachment(id: string, home: Home): Promise<void> {
  return rm(home.attachment(id), { recursive: true, force: true });
}

/** The extension is kept, because tools know a file's kind by it. Characters that a shell or a path would act on become `_`. */
function fileNameFor(name: string): string {
  const plain = [...name.replace(/[^\p{L}\p{N}._-]+/gu, "_")].slice(-NAME_CHARACTERS).join("");
  return plain.replace(/^[._-]+/, "") || "file";
}
