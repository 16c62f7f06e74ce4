import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { openPlainFile } from "../../system/files";
import { newId } from "../../system/ids";

const OBJECT = /^\w\w\/\w\w\/[0-9a-f]{64}$/;

/**
 * Git LFS keeps a file's content beside the repository, where a fetch does not find it. An object that does not match
 * its name is skipped.
 */
export async function shareLargeFiles(from: string, to: string): Promise<void> {
  const [source = "", target = ""] = [from, to].map((gitDir) => join(gitDir, "lfs", "objects"));
  if (!existsSync(source)) return;
  for (const name of await readdir(source, { recursive: true })) {
    const file = join(target, name);
    if (!OBJECT.test(name) || existsSync(file)) continue;
    const draft = `${file}.${newId()}`;
    const hash = createHash("sha256");
    await mkdir(dirname(file), { recursive: true });
    await pipeline((await openPlainFile(join(source, name))).createReadStream(), createWriteStream(draft));
    await pipeline(createReadStream(draft), hash);
    await (hash.digest("hex") === basename(name) ? rename(draft, file) : rm(draft));
  }
}
