import { SIZES } from "../../board/limits";
import { count, shellWord } from "../../board/words";
import type { Diff } from "../../contract/changes";
import { type ChangedFile, changedFiles } from "./changed-files";
import { generatedAmong } from "./generated";
import type { Git } from "./git";
import { withPatch } from "./patches";

export const NO_CHANGES: Diff = { commit: null, files: [], patch: "", truncated: false };

/** What a diff compares. Each end is a commit or a tree. */
export interface Range {
  git: Git;
  from: string;
  to: string;
}

interface FileDiff {
  file: Omit<Diff["files"][number], "generated">;
  patch: string;
}

/** A file's patch before it has been read. */
interface Excerpt {
  file: Omit<FileDiff["file"], "truncated">;
  bytes: number;
  read(most?: number): Promise<string>;
}

/** Lists every file, with the patches that fit. Given a path, it has only that file, and as much of its patch as fits. */
export async function diffBetween(git: Git, from: string, to: string, path?: string): Promise<Diff> {
  const diffs = await withExcerpts(git, from, to, (all) => (path === undefined ? thoseThatFit(all) : only(path, all)));
  const generated = await generatedAmong(
    git,
    diffs.map(({ file }) => file.path),
  );
  const files = diffs.map(({ file }) => ({ ...file, generated: generated.has(file.path) }));
  const patch = diffs.map((diff) => diff.patch).join("");
  return { commit: to, files, patch, truncated: files.some((file) => file.truncated) };
}

/** A briefing may have room for only the start of this, so the list comes first, and then the smallest patches. */
export async function diffForReviewer(git: Git, from: string, to: string): Promise<string> {
  const diffs = await withExcerpts(git, from, to, thoseThatFit);
  if (diffs.length === 0) return `The work under review is commit ${to}. It changed no file.`;
  const heading = `The work under review is commit ${to}. It changed ${count(diffs.length, "file")}:`;
  const lines = diffs.map(({ file }) => `- ${describe(file)}${file.truncated ? howToRead(file, from, to) : ""}`);
  const patches = diffs.map(({ patch }) => patch).sort((one, other) => one.length - other.length);
  return [heading, ...lines, "", patches.join("")].join("\n");
}

async function withExcerpts(git: Git, from: string, to: string, use: (all: Excerpt[]) => Promise<FileDiff[]>) {
  const files = await changedFiles(git, from, to);
  if (files.length === 0) return [];
  return withPatch(git, from, to, ({ bounds, read }) => {
    if (files.at(-1)?.sections[1] !== bounds.length - 1) {
      throw new Error(`Git's patch lacks some of the files that changed. Read it with "git diff ${from} ${to}".`);
    }
    return use(
      files.map(({ file, blobs, sections }) => {
        const [start = 0, end = 0] = sections.map((section) => bounds[section]);
        return {
          file: { ...file, blobs },
          bytes: end - start,
          read: (most = Infinity) => read(start, Math.min(end, start + most)),
        };
      }),
    );
  });
}

async function thoseThatFit(excerpts: Excerpt[]): Promise<FileDiff[]> {
  const patches = new Map<Excerpt, string>();
  let room = SIZES.diffBytes;
  for (const excerpt of excerpts.toSorted((one, other) => one.bytes - other.bytes)) {
    const most = Math.min(room, SIZES.fileDiffBytes);
    if (excerpt.bytes > most) break;
    const patch = await excerpt.read();
    // Bytes that are not UTF-8 grow when they are decoded.
    const bytes = Buffer.byteLength(patch);
    if (bytes <= most) patches.set(excerpt, patch);
    room -= bytes <= most ? bytes : excerpt.bytes;
  }
  return excerpts.map((each) => ({
    file: { ...each.file, truncated: !patches.has(each) },
    patch: patches.get(each) ?? "",
  }));
}

/** It is picked from the whole diff, because git given one path would miss a rename, and take in a directory. */
async function only(path: string, excerpts: Excerpt[]): Promise<FileDiff[]> {
  const excerpt = excerpts.find(({ file }) => file.path === path) ?? excerpts.find(({ file }) => file.from === path);
  if (!excerpt) return [];
  const bytes = Buffer.from(await excerpt.read(SIZES.diffBytes));
  const patch = bytes.toString("utf8", 0, bytes.lastIndexOf("\n", SIZES.diffBytes - 1) + 1);
  return [{ file: { ...excerpt.file, truncated: Math.max(excerpt.bytes, bytes.length) > SIZES.diffBytes }, patch }];
}

function describe({ path, from, added, removed, binary }: ChangedFile["file"]): string {
  const renamed = from === null ? "" : `, renamed from ${onOneLine(from)}`;
  return `${onOneLine(path)} (${binary ? "binary" : `+${added} -${removed}`}${renamed})`;
}

function howToRead(file: ChangedFile["file"], from: string, to: string): string {
  const paths = [file.from ?? [], file.path].flat().map((path) => shellWord(`:(top,literal)${path}`));
  return `: its patch is left out, for lack of room. Read the file, or run: git diff ${from} ${to} -- ${paths.join(" ")}`;
}

function onOneLine(path: string): string {
  return /\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
}
