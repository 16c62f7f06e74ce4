import { mkdir, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ArchivedFile } from "../../../board/archive";
import { Refusal } from "../../../board/refusal";
import { shorten } from "../../../board/words";
import { hasCode } from "../../../system/files";
import type { Home } from "../../../system/home";

/** Writes files whose paths have been checked, and then does the work. If either fails, it removes what it wrote. */
export async function withFiles<Result>(files: ArchivedFile[], home: Home, work: () => Promise<Result>) {
  const made: string[] = [];
  try {
    // Live runs write in these too, so they are never among what is removed.
    for (const shared of ["runs", "attachments"]) await mkdir(join(home.root, shared), { recursive: true });
    for (const file of files) await write(file, home, made);
    return await work();
  } catch (error) {
    for (const path of made) await rm(path, { recursive: true, force: true }).catch(() => {});
    throw error;
  }
}

async function write({ path, encoding, content }: ArchivedFile, home: Home, made: string[]): Promise<void> {
  const target = join(home.root, path);
  // A home whose database was lost still has its files, and they stay as they are.
  if ((await stat(target).catch(() => undefined))?.isFile()) return;
  try {
    const folder = await mkdir(dirname(target), { recursive: true });
    if (folder) made.push(folder);
    await writeFile(target, content, { encoding, flag: "wx", mode: 0o400 });
    made.push(target);
  } catch (error) {
    if (!hasCode(error, "EEXIST", "ENOTDIR", "EISDIR", "ENAMETOOLONG")) throw error;
    throw new Refusal("bad_input", `No file can have the path "${shorten(path, 80)}". Export the archive again.`);
  }
}
