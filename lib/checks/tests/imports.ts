import { posix } from "node:path";
import type { Git } from "../../workspaces/git/git";
import { isCode, isTestFile } from "./layouts";
import { RUNNERS } from "./package-json";

/* When names do not show which files are tests and which are the product, imports do. */

const MODULES = [...RUNNERS, "@jest/globals", "chai", "expect", "node:test"].join("|");
const LOADS_RUNNER = String.raw`(require\(|import\(|from |import )["'](${MODULES})["'/]|^ *(import|from) (_?pytest|unittest)([ .]|$)`;
const SOURCES = /(^|\/)(src|lib|app)\//;
/** A source folder or file whose name looks like a test's, but may only describe its subject. */
const NAMED_FOR_TESTS = /^(.*\/)?(src|lib|app)\/(.*?\/)??((tests?|spec)\/|test-[^/.]+(?=\.[cm]?[jt]sx?$))/;

/** The files of the product that load a test runner now, and did not before. They could replace its assertions. */
export async function nowLoadingRunner(git: Git, from: string, to: string): Promise<string[]> {
  const changed = ["diff-tree", "-r", "-z", "--no-renames", "--name-only", "--diff-filter=M", `-G${LOADS_RUNNER}`];
  const paths = (await git.list([...changed, from, to])).filter((path) => isCode(path) && !isTestFile(path));
  if (paths.length === 0) return [];
  const before = new Set((await grep(git, from, LOADS_RUNNER)).map(({ path }) => path));
  return paths.filter((path) => !before.has(path));
}

/**
 * Returns a function that says whether a file with a test-like name belongs to the product, because the sources import
 * it or its folder.
 */
export function productMatcher(git: Git, commit: string): (path: string) => Promise<boolean> {
  let imported: Promise<string[]> | undefined;
  return async (path) => {
    const unit = NAMED_FOR_TESTS.exec(path)?.[0];
    if (unit === undefined) return false;
    imported ??= importedBySources(git, commit);
    return (await imported).some((each) => NAMED_FOR_TESTS.exec(each)?.[0] === unit);
  };
}

async function importedBySources(git: Git, commit: string): Promise<string[]> {
  const found = await grep(git, commit, String.raw`(from |require\()["']\.[^"']*/(tests?/|spec/|test-)[^"']*`);
  return found
    .filter(({ path }) => SOURCES.test(path) && isCode(path) && !isTestFile(path))
    .map(({ path, match }) => posix.join(posix.dirname(path), match.replace(/.*["']/, "")))
    .map((path) => (isCode(path) ? path : `${path}.js`));
}

async function grep(git: Git, commit: string, pattern: string): Promise<{ path: string; match: string }[]> {
  const form = ["-I", "-o", "-z", "--no-color", "--no-line-number", "--no-column", "--full-name"];
  const found = await git.ask(["grep", ...form, "-E", "-e", pattern, commit, "--", ":/"], { no: 1 });
  return (found?.split("\n") ?? []).map((line) => {
    const [name = "", match = ""] = line.split("\0");
    return { path: name.slice(commit.length + 1), match };
  });
}
