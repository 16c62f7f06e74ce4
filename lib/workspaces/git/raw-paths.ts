import type { Git } from "./git";

/* A file's name need not be UTF-8, so a raw path has one character for each of its bytes. */

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** For a command that prints one path to a line, after a tag of so many characters. */
export async function rawPaths(git: Git, args: string[], tagLength = 0): Promise<string[]> {
  const lines = (await git.at(git.dir, "core.quotePath=true").run(args)).split("\n").filter(Boolean);
  return lines.map((line) => line.slice(0, tagLength) + unquote(line.slice(tagLength)));
}

function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

export function locate(dir: string, path: string): Buffer {
  return Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(path, "latin1")]);
}

export function readable(path: string): string {
  return Buffer.from(path, "latin1").toString();
}

/** Outermost first. */
export function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
