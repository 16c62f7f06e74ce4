import { lstat, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isInside } from "../../system/files";
import { realPathOf } from "../boundary";
import { type Git, literally } from "./git";
import type { IndexEntry } from "./index-file";

/* A conflict is resolved when its markers are gone. That holds for any worker, with or without git, on any machine. */

/** The text that a note has in place of one side. If it is left in the file, it counts as a conflict marker. */
const [DELETED, NOT_TEXT] = ["The file is deleted, or has another name", "This is not text"];
const MARKER = `^((<{7,}|>{7,}) |[(](${DELETED}|${NOT_TEXT})[.])`;
const [OURS, THEIRS] = [2, 3];

/**
 * Git marks only a conflict between lines. For a binary, deleted or renamed file it leaves one side in place, which would
 * win if nobody did anything. Such a file becomes a marked note, unless someone has changed it since.
 */
export async function markConflicts(git: Git, entries: IndexEntry[]): Promise<void> {
  const sides = entries.filter(({ stage }) => stage >= OURS);
  if (sides.length === 0) return;
  const [ours, theirs] = await Promise.all([git.resolve("HEAD"), git.resolve("MERGE_HEAD")]);
  for (const path of new Set(sides.map((side) => side.path))) {
    const file = join(git.dir, path);
    // The index is the worker's to write, and may name a path that leads through a link.
    const isWithin = isInside(await realpath(git.dir), await realPathOf(dirname(file)));
    const stats = isWithin && (await lstat(file).catch(() => undefined));
    const own = sides.filter((side) => side.path === path);
    if (!stats || (stats.isFile() && !(await isAsGitLeftIt(git, path, own)))) continue;
    const quoted = `'${path.replaceAll("'", "'\\''")}'`;
    const sideOf = async (stage: number, commit: string | undefined) => {
      const side = own.find((each) => each.stage === stage);
      if (!side) return `(${DELETED}.)\n`;
      const text = stats.isFile() && side.mode.startsWith("100") ? await textOf(git, side) : undefined;
      return text ?? `(${NOT_TEXT}. To take it: git checkout ${commit ?? "--theirs"} -- ${quoted})\n`;
    };
    const note = `<<<<<<< yours\n${await sideOf(OURS, ours)}=======\n${await sideOf(THEIRS, theirs)}>>>>>>> theirs\n`;
    const [place, text] = stats.isDirectory()
      ? [`${file}.conflict`, `${note}Choose for ${quoted}, then delete this file.\n`]
      : [file, note];
    await rm(place, { force: true });
    await writeFile(place, text, { flag: "wx", mode: stats.isFile() ? stats.mode : undefined });
  }
}

/** The files of a checkout that have more markers than they have in any of these commits. */
export async function markedFiles(git: Git, commits: string[]): Promise<string[]> {
  // With `--untracked`, git passes over the tracked files that an ignore rule matches.
  const found = await Promise.all([countMarkers(git, []), countMarkers(git, ["--untracked"])]);
  const marked = new Map(found.flatMap((counts) => [...counts]));
  if (marked.size === 0) return [];
  const paths = [...marked.keys()].slice(0, 500).map(literally);
  const before = await Promise.all(commits.map((commit) => countMarkers(git, [commit, "--", ...paths])));
  const isNew = ([path, count]: [string, number]) =>
    before.every((counts, at) => count > (counts.get(`${commits[at]}:${path}`) ?? 0));
  return [...marked].filter(isNew).map(([path]) => path);
}

async function countMarkers(git: Git, where: string[]): Promise<Map<string, number>> {
  const grep = ["grep", "--count", "--text", "--no-color", "--full-name", "-z", "-E", "-e", MARKER, ...where];
  const output = (await git.ask(grep, { no: 1 })) ?? "";
  return new Map([...output.matchAll(/([^\0]+)\0(\d+)\n?/g)].map(([, path = "", count]) => [path, Number(count)]));
}

async function isAsGitLeftIt(git: Git, path: string, sides: IndexEntry[]): Promise<boolean> {
  const id = await git.run(["hash-object", "--", path]);
  if (!sides.some((side) => side.id === id)) return false;
  return !new RegExp(MARKER, "m").test(await readFile(join(git.dir, path), "latin1"));
}

const MOST_TEXT_BYTES = 1024 * 1024;

/** Gives nothing for a file that a note could not hold unharmed. */
async function textOf(git: Git, { id, path }: IndexEntry): Promise<string | undefined> {
  const text = await git.run(["cat-file", "--filters", `--path=${path}`, id], { most: MOST_TEXT_BYTES });
  return /[\0\ufffd]/.test(text) || Buffer.byteLength(text) >= MOST_TEXT_BYTES - 1 ? undefined : `${text}\n`;
}
