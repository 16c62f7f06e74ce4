import { posix } from "node:path";
import type { Withheld } from "../../board/flag";
import { sum } from "../../board/lists";
import { count, list } from "../../board/words";
import { CommitFiles } from "../../workspaces/git/commit-files";
import type { Git } from "../../workspaces/git/git";
import { nowLoadingRunner, productMatcher } from "./imports";
import { isCode } from "./layouts";
import { mixedFile } from "./mixed-files";
import { Reach } from "./reach";
import { declaresTests, editsOf, hasTests, isAmong, type TestEdits } from "./test-edits";

/** What a swarm runs, and where in its repository. */
export interface Commands {
  commands: string[];
  prefix: string;
}

/** What a change does to one file of the tests, or of their harness. */
export interface TestChange extends Withheld {
  isNew: boolean;
  /** Finishes the sentence "It …". Absent where it only adds tests. */
  doubt?: string;
  /** The doubt is only that tests have gone to another file, which a runner may or may not find. */
  isMove?: boolean;
  /** A check cannot be tried without it. */
  isAskedFor?: boolean;
}

/** Reading takes two processes for each file. Past this many, a changed file of tests is taken to be rewritten. */
const MOST_READ = 300;
/** A line of a conftest.py that only defines a fixture or a helper, or is within one. */
const FIXTURE =
  /^(?!.*\bautouse *= *True|.*import.* pytest_[a-z_]+(,|$))(\s|$|#|[)\]}]|(from \S+ )?import |@pytest\.fixture|(async )?def (?!pytest_)|class |[A-Z_]+ = )/;

/** `inForce` is `from` as checks get it, where an earlier change to how they run is withheld. */
export async function testChangesOf(
  git: Git,
  from: string,
  to: string,
  swarm: Commands,
  inForce = from,
): Promise<TestChange[]> {
  const fields = await git.list(["diff-tree", "-r", "--no-renames", "--name-status", "-z", from, to]);
  const files = fields.flatMap((path, at) => (at % 2 === 1 ? { path, status: fields[at - 1] } : []));
  const [before, after] = [new CommitFiles(git, from), new CommitFiles(git, to)];
  const reach = await Reach.of(swarm.commands, inForce === from ? before : new CommitFiles(git, inForce), swarm.prefix);
  const changes: TestChange[] = [];
  const edited: { change: TestChange; edits: TestEdits; isGone: boolean }[] = [];
  const isImported = productMatcher(git, from);
  const isProduct = async (path: string) => (await isImported(path)) && !declaresTests((await before.text(path)) ?? "");
  const loading = await nowLoadingRunner(git, from, to);
  let read = 0;

  for (const { path, status } of files) {
    const isNew = status === "A";
    // `go test ./...` leaves out a folder that has become a module of its own.
    const isNewModule = isNew && path.endsWith("/go.mod") && path !== `${swarm.prefix}go.mod`;
    const [isHarness, isTest] = [reach.isHarness(path) || isNewModule, reach.isTest(path) && !(await isProduct(path))];
    const mixed = isHarness || isTest ? undefined : mixedFile(path, reach.words);
    if (!isHarness && !isTest && !mixed) {
      const doubt = loading.includes(path) ? `made ${path} load the test runner` : undefined;
      if (doubt) changes.push({ path, isNew, part: "harness", doubt });
      continue;
    }
    const isForNewFolder = isNew && (isHarness || mixed?.part === "harness") && (await governsNothing(path, before));
    if (isForNewFolder || (isNew && isTest && !isHarness && !isCode(path))) continue;
    const change: TestChange = { path, isNew, part: mixed?.part ?? "tests", isAskedFor: reach.isAskedFor(path, isNew) };
    const verb = { A: "added", D: "removed" }[status ?? ""] ?? "changed";
    const asHarness = (what: string) => changes.push({ ...change, part: "harness", doubt: `${verb} ${what}` });
    if (isHarness && !path.endsWith("conftest.py")) {
      asHarness(path);
      continue;
    }
    if (++read > MOST_READ && mixed?.part !== "harness") {
      if (!mixed) changes.push(isNew ? change : { ...change, doubt: `${verb} ${path}` });
      continue;
    }
    const [old = "", next = ""] = await Promise.all([before.text(path), after.text(path)]);
    const restored = mixed?.restore(old, next);
    if (restored?.text === next) continue;
    if (restored && mixed?.part === "harness") {
      asHarness(restored.names.length > 0 ? `${list(restored.names, 5)} in ${path}` : `the tests' settings in ${path}`);
      continue;
    }
    const edits = mixed
      ? editsOf(mixed.passagesIn(old).trimEnd(), mixed.passagesIn(next).trimEnd())
      : editsOf(old, next);
    const [silencer] = edits.silencers;
    const isGutted = reach.isEntry(path) && hasTests(old) && !hasTests(next);
    if (isHarness && (edits.removed.length > 0 || !edits.added.every((line) => FIXTURE.test(line)))) asHarness(path);
    else if (isGutted) asHarness(`${path}, which tests nothing now`);
    else if (silencer) asHarness(`${path}, whose line ${silencer} can keep tests from failing`);
    else edited.push({ change, edits, isGone: status === "D" });
  }

  const added = edited.flatMap(({ edits }) => edits.added);
  const tests = edited.map(({ change, edits, isGone }) => ({
    ...change,
    doubt: doubtAbout(change.path, edits, isGone),
    isMove:
      edits.skips.length === 0 && edits.removed.length > 0 && edits.removed.every(({ lines }) => isAmong(lines, added)),
  }));
  return [...changes, ...tests];
}

function doubtAbout(path: string, { removed, skips }: TestEdits, isGone: boolean): string | undefined {
  const at = (lines: number[]) => `at ${lines.length > 1 ? "lines" : "line"} ${list(lines.map(String), 4)}`;
  const size = count(
    sum(removed, ({ lines }) => lines.length),
    "line",
  );
  if (isGone) return `deleted ${path}`;
  const verb = removed.some(({ isReplaced }) => isReplaced) ? "rewrote" : "removed";
  const doubts = [
    removed.length > 0 && `${verb} ${size} of ${path} (${at(removed.map(({ line }) => line))})`,
    skips.length > 0 && `skipped tests in ${path} (${at(skips)})`,
  ];
  return doubts.filter(Boolean).join(", ") || undefined;
}

/** Settings that come with a new package or folder do not affect any existing test. */
async function governsNothing(path: string, before: CommitFiles): Promise<boolean> {
  const folder = posix.dirname(
    path.replace(/(^|\/)(node_modules|\.cargo|\.config|\.mvn|pytest|unittest|src\/test)\/.*/, "$1x"),
  );
  return folder !== "." && !(await before.entries([folder])).has(folder);
}
