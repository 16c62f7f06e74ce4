import { posix } from "node:path";
import type { Withheld } from "../../board/flag";
import { restorePackage } from "./package-json";

/* Files of which only some passages are tests, or decide how they run. The rest, such as dependencies, is ordinary work. */

interface Format {
  files: RegExp;
  part: Withheld["part"];
  /** Matches those passages, where a check has these words. */
  passages(words: string): RegExp;
  /** Where they cannot stand just anywhere, the whole file is put back, but for what this matches. */
  keeps?: RegExp;
}

const NOTHING = /$^/g;
const TO_NEXT_SECTION = String.raw`[^\n]*(\n(?!\[).*)*`;

const FORMATS: Format[] = [
  {
    files: /^(pyproject\.toml|setup\.cfg)$/,
    part: "harness",
    passages: (words) =>
      new RegExp(
        String.raw`^\[((tool[.:])?(pytest|coverage|tox|poe|pdm\.scripts|hatch\.envs\.\w+\.scripts)|tool[.:](?!uv|poetry|hatch|pdm)(${words})|.*pytest11)\b${TO_NEXT_SECTION}`,
        "gm",
      ),
  },
  {
    files: /^(package-lock|npm-shrinkwrap)\.json$/,
    part: "harness",
    passages: (words) => new RegExp(`"node_modules/(${words})": \\{[^{}]*"resolved": "(?!https?:)[^"]*`, "g"),
    keeps: NOTHING,
  },
  {
    files: /^[mM]akefile$/,
    part: "harness",
    passages: (words) =>
      new RegExp(String.raw`^(${words}|test|check|\.IGNORE|\.?SHELL\w*|MAKEFLAGS|\w*TEST\w*) *[:?+=].*(\n\t.*)*`, "gm"),
  },
  {
    files: /^Cargo\.toml$/,
    part: "harness",
    passages: () =>
      /^((auto|doc)?tests? *= *false|(?<=^\[lib\][^[]*)harness *= *false|default-members.*|\[\[test\]\][^[]*(harness|required-features).*)/gm,
    keeps: new RegExp(String.raw`^\[(dev-|workspace\.)?dependencies\]${TO_NEXT_SECTION}`, "gm"),
  },
  {
    files: /^pom\.xml$/,
    part: "harness",
    passages: () =>
      /<(skip\w*|maven\.test\.[\w.]+|test(FailureIgnore|SourceDirectory)?|(surefire|failsafe)\.(?!version)\w+|groups|excludedGroups|argLine)>[^<]*|<artifactId>maven-(surefire|failsafe)-plugin<[\s\S]*?<\/plugin>/g,
    keeps: /<dependencies>[\s\S]*?<\/dependencies>/g,
  },
  {
    files: /^(build|settings)\.gradle(\.kts)?$/,
    part: "harness",
    passages: () =>
      /^( *)(test|tasks\..*[tT]est.*?|sourceSets) *\{(.*\}$|[\s\S]*?^\1\})|^.*(\btest\.\w+ *[=({]|ignoreFailures|excludedTaskNames).*/gm,
    keeps: /^dependencies *\{[\s\S]*?^\}/gm,
  },
  {
    files: /^vite\.config\./,
    part: "harness",
    passages: () => /^(\s*)test *: *\{(.*\},?$|[\s\S]*?^\1\})/gm,
    keeps: NOTHING,
  },
  {
    files: /\.rs$/,
    part: "tests",
    passages: () =>
      /^(#\[.*\]\s*)*?#\[(cfg\(test\)|(\w+::)?test)\]\s*(#\[.*\]\s*)*(pub |async )*(mod \w+;|(mod|fn) .*\{(.*\}$|[\s\S]*?^\}))/gm,
  },
];

interface MixedFile {
  part: Withheld["part"];
  /** Gives `after` with its passages as they were `before`. It names those that differed, if they have names. */
  restore(before: string, after: string): { text: string; names: string[] };
  /** The text with all but its passages blanked out, so that each line keeps its number. */
  passagesIn(text: string): string;
}

export function mixedFile(path: string, words: Set<string>): MixedFile | undefined {
  const name = posix.basename(path);
  if (name === "package.json")
    return {
      part: "harness",
      restore: (before, after) => restorePackage(before, after, words),
      passagesIn: (text) => text,
    };
  const format = FORMATS.find(({ files }) => files.test(name));
  if (!format) return undefined;
  const passages = format.passages([...words].filter((word) => /^[\w-]+$/.test(word)).join("|") || "test");
  const found = (text: string) => text.match(passages)?.map((passage) => passage.trim()) ?? [];
  return {
    part: format.part,
    restore(before, after) {
      if (found(before).join() === found(after).join()) return { text: after, names: [] };
      const kept = format.keeps && (after.match(format.keeps) ?? []);
      const text = kept
        ? before.replace(format.keeps ?? "", (old) => kept.shift() ?? old)
        : `${[after.replace(passages, "").trimEnd(), ...found(before)].join("\n\n")}\n`;
      return { text, names: [] };
    },
    passagesIn(text) {
      const blank = (from: number, to?: number) => text.slice(from, to).replace(/[^\n]+/g, "");
      let [shown, end] = ["", 0];
      for (const { 0: passage, index } of text.matchAll(passages))
        [shown, end] = [shown + blank(end, index) + passage, index + passage.length];
      return shown + blank(end);
    },
  };
}
