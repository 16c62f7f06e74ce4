import { constants, createReadStream } from "node:fs";
import { appendFile, chmod, lstat, mkdir, readlink, stat, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { gunzipSync, gzip, gzipSync } from "node:zlib";
import type { Piece } from "../../store/store";
import { mapFewAtOnce } from "../../system/few-at-once";
import { hasCode } from "../../system/files";
import { exclusively } from "../../system/locks";
import { namesIn } from "../../system/tree";

/** What a backup holds of a home, besides the database. */
export const BACKED_UP = ["config.yaml", "runs", "attachments", "experiments"];

/** An agent program's own state may hold its login, and a trial's folder is a workspace. */
const LEFT_OUT = /^(runs\/[^/]+\/program|experiments\/[^/]+\/(?!task-)[^/]+)$/;
const PIECE_BYTES = 1024 * 1024;
/** Compressing this much takes less time than handing it to another thread. */
const SMALL_BYTES = 8 * 1024;
const PERMISSIONS = 0o777;

/** Gives each file a piece at a time, so that none is ever whole in memory. */
export async function packFiles(root: string, add: (piece: Piece) => Promise<void>): Promise<void> {
  async function pack(path: string): Promise<void> {
    const file = join(root, path);
    // The config is often a link into a repository of dotfiles.
    const stats = await (BACKED_UP.includes(path) ? stat : lstat)(file);
    const piece = async (bytes: Buffer) => add({ path, mode: stats.mode, content: await compress(bytes) });
    if (stats.isDirectory()) return packAll(await namesIn(file, stats), `${path}/`);
    if (stats.isSymbolicLink()) await piece(Buffer.from(await readlink(file)));
    else if (!stats.isFile()) return;
    else if (stats.size === 0) await piece(Buffer.alloc(0));
    else {
      // A live run's transcript grows while it is read.
      const range = { end: stats.size - 1, highWaterMark: Math.min(stats.size, PIECE_BYTES) };
      for await (const bytes of createReadStream(file, range)) await piece(bytes);
    }
  }

  async function packAll(names: string[], prefix = ""): Promise<void> {
    await mapFewAtOnce(names, async (name) => {
      if (LEFT_OUT.test(prefix + name)) return;
      await pack(prefix + name).catch((error) => hasCode(error, "ENOENT") || Promise.reject(error));
    });
  }

  await packAll(BACKED_UP);
}

/** Large pieces take turns, which leaves the server the other cores and the rest of the thread pool. */
async function compress(bytes: Buffer): Promise<Buffer> {
  return bytes.length <= SMALL_BYTES ? gzipSync(bytes) : exclusively("compress", () => promisify(gzip)(bytes));
}

/** Writes them into an empty directory. Throws if one is damaged, or would lie anywhere else. */
export async function unpackFiles(pieces: Iterable<Piece>, into: string): Promise<number> {
  const modes = new Map<string, number>();
  const links = new Map<string, string>();
  for (const { path, mode, content } of pieces) {
    const steps = path.split("/");
    if (!BACKED_UP.includes(steps[0] ?? "") || steps.includes("..")) throw new Error(`it names the file "${path}"`);
    const bytes = gunzipSync(content, { maxOutputLength: PIECE_BYTES });
    const file = join(into, path);
    await mkdir(dirname(file), { recursive: true });
    if ((mode & constants.S_IFMT) === constants.S_IFLNK) links.set(file, bytes.toString());
    else {
      await appendFile(file, bytes);
      modes.set(file, mode & PERMISSIONS);
    }
  }
  for (const [file, mode] of modes) await chmod(file, mode);
  // Last, so that nothing is written through one.
  for (const [file, target] of links) await symlink(target, file);
  return modes.size + links.size;
}
