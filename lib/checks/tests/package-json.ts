import { isDeepStrictEqual } from "node:util";

type Json = Record<string, unknown>;

export const RUNNERS = ["jest", "vitest", "mocha", "ava", "tap", "tape", "jasmine", "nyc", "c8"];
const TOOL_KEYS: Record<string, string> = { eslint: "eslintConfig", prettier: "prettier" };
const DEPENDENCIES = ["dependencies", "devDependencies", "optionalDependencies", "overrides", "resolutions"];
const ON_INSTALL = ["install", "prepare"];
/** Matches a version that is not a release from a registry, and so could be anything. */
const SUBSTITUTE = /^(\.|\/|(file|link|portal|patch|npm|git|github|https?)[:+])/;

export function parsePackage(text: string | undefined): Json {
  try {
    return objectIn(JSON.parse(text?.trim() || "{}"));
  } catch {
    return {};
  }
}

/** The scripts that commands with these words run, by their names. */
export function scriptsReached(manifest: Json, words: Set<string>): Map<string, string> {
  const installs = ["install", "ci", "i", "yarn"].some((word) => words.has(word));
  const wanted = ["test", ...words, ...(installs ? ON_INSTALL : [])];
  const scripts = Object.entries(objectIn(manifest.scripts));
  const reached = new Map<string, string>();
  for (const word of wanted) {
    const called = word.replace(/^npm:/, "");
    const isCalled = (name: string) =>
      /.:\*+$/.test(called) ? name.startsWith(called.replace(/\*+$/, "")) : name === called;
    for (const [name, script] of scripts) {
      if (reached.has(name) || !(isCalled(name) || isCalled(name.replace(/^(pre|post)/, "")))) continue;
      reached.set(name, String(script));
      wanted.push(...String(script).split(/[\s"';&|()]+/));
    }
  }
  return reached;
}

/** The settings of the test runners that it holds. */
export function runnerSettingsIn(manifest: Json): string {
  return JSON.stringify(RUNNERS.map((key) => manifest[key]));
}

/** Gives `after` with all that decides how a check runs as it was `before`, and names what that changed. */
export function restorePackage(before: string, after: string, words: Set<string>): { text: string; names: string[] } {
  const [old, next] = [parsePackage(before), parsePackage(after)];
  const scripts = new Set([old, next].flatMap((manifest) => [...scriptsReached(manifest, words).keys()]));
  const tools = Object.entries(TOOL_KEYS).flatMap(([tool, key]) => (words.has(tool) ? key : []));
  const substitutes = DEPENDENCIES.flatMap((key) =>
    Object.entries(objectIn(next[key])).flatMap(([name, source]) =>
      (RUNNERS.includes(name) || words.has(name)) && SUBSTITUTE.test(String(source)) ? [[key, name]] : [],
    ),
  );
  const keys = [
    ...[...scripts].map((name) => ["scripts", name]),
    ...[...RUNNERS, ...tools].map((key) => [key]),
    ...substitutes,
  ];
  const names = [];
  for (const [key = "", inner] of keys) {
    const [was, is] = [old, next].map((manifest) => (inner ? objectIn(manifest[key])[inner] : manifest[key]));
    if (isDeepStrictEqual(was, is)) continue;
    next[key] = inner ? { ...objectIn(next[key]), [inner]: was } : was;
    names.push(inner ? `${key}.${inner}` : key);
  }
  return {
    text: names.length > 0 ? `${JSON.stringify(next, null, /^\s+(?=")/m.exec(after)?.[0] ?? 2)}\n` : after,
    names,
  };
}

function objectIn(value: unknown): Json {
  return typeof value === "object" && value !== null ? (value as Json) : {};
}
