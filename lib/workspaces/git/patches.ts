import { createReadStream } from "node:fs";
import { appendFile, mkdtemp, open, rm } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { SIZES } from "../../board/limits";
import type { Git } from "./git";

/** `diff-tree` ignores most of the settings that shape `git diff`. These are the ones that it reads. */
const DEFAULT_SETTINGS = [
  `core.attributesFile=${devNull}`,
  "core.abbrev=auto",
  "core.bigFileThreshold=512m",
  "diff.indentHeuristic=true",
  "diff.renameLimit=1000",
  "diff.suppressBlankEmpty=false",
];
const DIFF = ["diff-tree", "-r", "--find-renames", "--ignore-submodules=none"];
/** No line of a file can pass for this, because each has a sign or a space before it. */
const NEXT_SECTION = "\ndiff --git ";
/** Git's warnings count towards the most that it may say. */
const ROOM_FOR_WARNINGS = 64 * 1024;

/** A diff as git writes it with its default settings. */
export function plainDiff(git: Git, from: string, to: string, format: string[], most?: number): Promise<string> {
  const options = { most, env: { GIT_DIFF_OPTS: "" } };
  return git.at(git.dir, ...DEFAULT_SETTINGS).run([...DIFF, ...format, from, to, "--"], options);
}

interface Patch {
  /** The offset of each section, and then that of the end. */
  bounds: number[];
  read(start: number, end: number): Promise<string>;
}

/** A patch that is too large to hold is written to a file, which lasts as long as `use` does. */
export async function withPatch<Result>(git: Git, from: string, to: string, use: (patch: Patch) => Promise<Result>) {
  const text = await plainDiff(git, from, to, ["--patch"], SIZES.diffBytes + ROOM_FOR_WARNINGS);
  if (Buffer.byteLength(text) <= SIZES.diffBytes) {
    const bytes = Buffer.from(text + NEXT_SECTION);
    return use({ bounds: await boundsIn([bytes]), read: async (start, end) => bytes.toString("utf8", start, end) });
  }
  const dir = await mkdtemp(join(tmpdir(), "muster-diff-"));
  try {
    const path = join(dir, "patch");
    await plainDiff(git, from, to, ["--patch", `--output=${path}`]);
    // This marks the end. It also fails on a full disk, where git leaves part of a patch and says nothing.
    await appendFile(path, NEXT_SECTION.slice(1)).catch((cause) => {
      throw new Error(`This diff is too large for the free space in ${tmpdir()}. Free some, or set TMPDIR.`, { cause });
    });
    const bounds = await boundsIn(createReadStream(path, { highWaterMark: 1024 * 1024 }));
    const file = await open(path);
    const read = async (start: number, end: number) => {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(end - start), 0, end - start, start);
      return buffer.toString("utf8", 0, bytesRead);
    };
    return await use({ bounds, read }).finally(() => file.close());
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

async function boundsIn(chunks: AsyncIterable<Buffer> | Buffer[]): Promise<number[]> {
  const bounds = [0];
  let [carried, offset] = [Buffer.alloc(0), 0];
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([carried, chunk]);
    for (let at = bytes.indexOf(NEXT_SECTION); at >= 0; at = bytes.indexOf(NEXT_SECTION, at + 1)) {
      bounds.push(offset + at + 1);
    }
    // A heading may straddle two chunks.
    carried = bytes.subarray(1 - NEXT_SECTION.length);
    offset += bytes.length - carried.length;
  }
  return bounds;
}
