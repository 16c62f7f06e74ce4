import { structuredPatch } from "diff";
import { shadowingLines } from "./shadows";

/* Tells what an edit does to the tests that a file had. What these patterns miss, running the old tests shows. */

const DECLARATION =
  /^\s*((\w+\.)?(x?it|x?test|x?describe|suite|context)(\.\w+)*\s*[(`]|(async )?def test|class Test|func (Test|Fuzz|Example)|#\[(\w+::)?test\b|@(Parameterized)?Test\b|t\.Run\()/;
const ASSERTION = /\bassert|\bexpect\(|\bthrow new\b|\bt\.(Error|Fatal)|\b(process|sys)\.exit\(1\)/;
const FUNCTION = /\b(function|def|func|fn|void)\b|=>|->/;
const ANNOTATION = /^\s*(@|#\[)/;
const COMMENT = /^\s*(\/\/(?!go:| \+build)|#(?![[!])|\/\*.*\*\/\s*$|\/\*\*|\*( |\/|$))/;
const IMPORT =
  /^\s*(?:.*\brequire\(["'](.+?)["']\)[\w.]*;?$|(?:import|\}).*["'](.+)["'];?$|from (\S+) import|import (?:static )?([\w.]+)\.[\w*]+;|import ([\w.]+)|use (\w+)|(?<=^\t)"([\w./-]+)"$)/;
/** How many assertions follow, which rises with a new one. */
const PLAN = /^\s*\w+\.(plan|assertions)\(\d+\)/;

/** Each turns off the test that it stands in or before. */
const SKIPS = [
  /^\s*[\w.]*\.(skip|skipIf|todo|fixme|failing|fails|skipTest|xfail|Skip|Skipf|SkipNow)\b/,
  /^\s*x(it|test|describe)\(/,
  /[{,]\s*(skip|todo)\s*:\s*(true|["'])/,
  /^\s*@((pytest\.)?mark\.(skip|xfail)|(unittest\.)?(skip|expectedFailure)|([\w.]+\.)?(Disabled|Enabled|Ignore))/,
  /^\s*(raise [\w.]*SkipTest|__test__ = False|with [\w.]*suppress\(.*(AssertionError|Exception))\b/,
  /^\s*#\[(ignore|should_panic|cfg\((?!test\))|cfg_attr\(.*\bignore\b)/,
  /^\s*(Assumptions\.)?assume(True|False)\(/,
  /^\s*(if\b.*)?\b(return\b|continue[;\s}]*$)/,
  /^\s*if\s*\(?\s*(false|False|0)\b/,
  /^\s*try\s*[{:]\s*$/,
];
/** Each turns off all of its file. */
const FILE_SKIPS = [
  /^pytestmark\b.*(skip|xfail)/,
  /^(\w+ = )?pytest\.importorskip\(/,
  /^\/\/(go:| \+)build/,
  /^#!\[cfg\(/,
  /^__test__ = False/,
];
/** It takes the place of an assertion that the file already uses. */
const OWN_ASSERTION = /(?:\bmacro_rules!|\bvoid|\bfunction|\bdef) +(assert\w*|expect)\b/;
/** Each of these can affect the tests of other files too, wherever it appears. */
const SILENCERS = [
  /^\s*([\w.]+\.only|fit|fdescribe)\(/,
  /^\s*process\.(on|once)\(["'](exit|beforeExit|uncaughtException)/,
  /^\s*(assert|expect|unittest\.TestCase|[\w.]*\bTest\.prototype|require\(["'][\w:/]+["']\))(\.\w+)+\s*=[^=]/,
  /^\s*(process\.exit\s*=[^=]|Object\.defineProperty\(process\b|atexit\.register\(.*exit)/,
  /^func TestMain\(/,
  /^func init\(\).*\bos\.Exit\(/,
  /^pytest\.exit\(/,
];
const EXIT =
  /^\s*(process\.(exit|reallyExit)|sys\.exit|os\._exit|os\.Exit|System\.exit)\(0?\)|^\s*exit( 0)?\s*$|^set \+e/;
const DIFF_MS = 500;

export interface TestEdits {
  /** The old text of each stretch that is gone, and the line that it began at. */
  removed: { line: number; lines: string[]; isReplaced: boolean }[];
  /** Lines of the new text that turn off a test that was there. */
  skips: number[];
  /** Lines of the new text that can keep any test from failing. */
  silencers: number[];
  added: string[];
}

export function hasTests(text: string): boolean {
  return text.split("\n").some((line) => !COMMENT.test(line) && (DECLARATION.test(line) || ASSERTION.test(line)));
}

export function declaresTests(text: string): boolean {
  return text.split("\n").some((line) => DECLARATION.test(line));
}

export function editsOf(before: string, after: string): TestEdits {
  const edits: TestEdits = { removed: [], skips: [], silencers: [], added: [] };
  if (essenceOf(before.split("\n")) === essenceOf(after.split("\n"))) return edits;
  const options = { context: 0, timeout: DIFF_MS, stripTrailingCr: true };
  const patch = before.includes("\0") ? undefined : structuredPatch("", "", before, after, "", "", options);
  if (!patch) return { ...edits, removed: [{ line: 1, lines: before.split("\n"), isReplaced: true }] };
  const shadowing = shadowingLines(after);
  const isShadowing = shadowing.size > shadowingLines(before).size;
  const hunks = patch.hunks.map(({ oldStart, newStart, lines }) => {
    const [gone = [], come = []] = ["-", "+"].map((sign) =>
      lines.flatMap((line) => (line[0] === sign ? line.slice(1) : [])),
    );
    return { oldStart, newStart, gone, come };
  });
  edits.added = hunks.flatMap(({ come }) => come);
  // A script of new tests may well end by saying that they passed.
  const mayExit = before === "" && (hasTests(after) || /^exit\b/m.test(after));
  for (const { oldStart, newStart, gone, come } of hunks) {
    const lines = gone.filter((line) => essenceOf([line]) && !PLAN.test(line) && !isSpareImport(line, come, after));
    const isLost = lines.length > 0 && !isAmong(lines, edits.added) && !isLengthened(lines, come);
    const where = (matches: (line: string, at: number) => boolean) =>
      come.flatMap((line, at) => (matches(line, at) ? newStart + at : []));
    const own = isLost || lines.length > 0 ? come.length : startOfNewCode(come);
    const skips = where(
      (line, at) =>
        (at < own && SKIPS.some((skip) => skip.test(line)) && !gone.some((old) => old.trim() === line.trim())) ||
        FILE_SKIPS.some((skip) => skip.test(line)) ||
        opensComment(come, at) ||
        (isShadowing && shadowing.has(newStart + at)) ||
        replacesAssertion(line, before),
    ).filter((line) => !isLost || !/\b(return|continue|try)\b/.test(come[line - newStart] ?? ""));
    if (before !== "") edits.skips.push(...skips);
    if (isLost && skips.length === 0) edits.removed.push({ line: oldStart, lines, isReplaced: essenceOf(come) !== "" });
    edits.silencers.push(
      ...where((line) => SILENCERS.some((each) => each.test(line)) || (!mayExit && EXIT.test(line))),
    );
  }
  return edits;
}

/** Whether these lines stand together among the others, however they are wrapped. */
export function isAmong(lines: string[], others: string[]): boolean {
  const [wanted, essences] = [essenceOf(lines), others.map((line) => essenceOf([line]))];
  const all = essences.join("");
  const ends = new Set([0]);
  let length = 0;
  for (const essence of essences) {
    length += essence.length;
    ends.add(length);
  }
  return [...ends].some((start) => ends.has(start + wanted.length) && all.startsWith(wanted, start));
}

/**
 * Returns the lines without comments, without what a test's signature only declares, and without anything that a
 * formatter may change.
 */
function essenceOf(lines: string[]): string {
  const code = lines.filter((line) => !COMMENT.test(line));
  return code
    .map((line) => line.replace(/\) (-> None(?=:)|throws [\w., ]+(?=\{))/, ")"))
    .join("")
    .replace(/[\s,;]/g, "")
    .replaceAll("'", '"');
}

/** It is gone with nothing in its place, or the same module is still imported. */
function isSpareImport(line: string, come: string[], after: string): boolean {
  const moduleOf = (text: string) => IMPORT.exec(text.trimEnd())?.slice(1).find(Boolean);
  const module = moduleOf(line);
  return module !== undefined && (come.length === 0 || after.split("\n").some((each) => moduleOf(each) === module));
}

/** Whether the edit only adds to the end of a list, such as a table of cases. */
function isLengthened(gone: string[], come: string[]): boolean {
  const [old = "", next = ""] = [gone, come].map((lines) => lines.join("").replace(/\s/g, ""));
  let same = 0;
  while (same < old.length && old[same] === next[same]) same++;
  return next[same] === "," && /^[\]}]/.test(old.slice(same)) && next.endsWith(old.slice(same));
}

/** Added lines affect the old code around them, up to the first new test or function and its annotations. */
function startOfNewCode(come: string[]): number {
  let start = come.findIndex(
    (line) => DECLARATION.test(line) || (FUNCTION.test(line) && !/^\s*(if|return)\b/.test(line)),
  );
  if (start < 0) return come.length;
  while (ANNOTATION.test(come[start - 1] ?? "")) start--;
  return start;
}

function replacesAssertion(line: string, before: string): boolean {
  const name = OWN_ASSERTION.exec(line)?.[1];
  if (name === undefined || before.split("\n").some((old) => OWN_ASSERTION.exec(old)?.[1] === name)) return false;
  return before.includes(`${name}(`) || before.includes(`${name}!(`);
}

/** Python has no such comments, and a string serves instead. */
function opensComment(come: string[], at: number): boolean {
  const isQuotes = (line = "") => /^\s*("""|''')\s*$/.test(line);
  if (come.length === 1 && isQuotes(come[0])) return true;
  return /^\s*\/\*(?!\*)/.test(come[at] ?? "") && !come.slice(at).some((line) => line.includes("*/"));
}
