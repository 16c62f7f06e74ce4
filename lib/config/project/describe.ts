import { structuredPatch } from "diff";
import type { ProfileConfig } from "../../board/config";
import { BUILT_IN_TOOLS } from "../../board/profile";
import type { ProjectFiles, ProjectSettings } from "../../board/project";
import { list, wholeLines } from "../../board/words";

/** Each file that differs from what was trusted, as the lines of a diff. A new one is thus shown whole. */
export function changesBetween(before: ProjectFiles, after: ProjectFiles): { path: string; diff: string }[] {
  const [old, fresh] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...fresh.keys(), ...old.keys()])].flatMap((path) => {
    const [was, is] = [old.get(path), fresh.get(path)];
    return was === is ? [] : { path: inPlainSight(path), diff: inPlainSight(diffOf(was ?? "", is ?? "")) };
  });
}

/** What its profiles get beyond running commands, which is easily missed among the rest, or behind a YAML anchor. */
export function grantsIn({ profiles = {} }: ProjectSettings): string[] {
  return Object.entries(profiles).flatMap(([name, profile]) =>
    [...grantsTo(profile)].map((grant) => inPlainSight(`The profile "${name}" ${grant}.`).replaceAll("\n", " ")),
  );
}

function* grantsTo({ sandbox, env = [], proxy, tools = [], permissions, queue }: ProfileConfig): Generator<string> {
  const all = (names: string[]) => list(names, names.length);
  const servers = tools.filter((tool) => !BUILT_IN_TOOLS.includes(tool));
  if (sandbox === false) yield "runs with no sandbox";
  // Even `true` takes the place of a setting in the config that may be stricter.
  else if (sandbox !== undefined) yield `replaces your sandbox settings with ${JSON.stringify(sandbox)}`;
  if (env.length > 0) yield `gets your ${all(env)}`;
  if (proxy) yield `sends its requests through ${proxy}`;
  if (servers.length > 0) yield `uses your MCP ${servers.length > 1 ? "servers" : "server"} ${all(servers)}`;
  if (permissions === "all") yield "may do anything without asking";
  if (queue) yield `runs on the machines of the queue "${queue}"`;
}

/** Spells out the characters that could move a terminal's cursor, or hide or reorder a part of the text. */
export function inPlainSight(text: string): string {
  const hidden = /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
  return text.replace(hidden, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Comparing two long texts that share nothing would hold up the server, so beyond this all is shown as replaced. */
const MOST_EDITS = 500;

function diffOf(before: string, after: string): string {
  const patch = structuredPatch("", "", before, after, "", "", { maxEditLength: MOST_EDITS });
  const marked = (sign: string, text: string) => wholeLines(text).map((line) => sign + line);
  if (!patch) return [...marked("-", before), ...marked("+", after)].map((line) => line.replace(/\n$/, "")).join("\n");
  const lines = patch.hunks.flatMap((hunk) => [
    ...(hunk.newStart > 1 ? [`@ line ${hunk.newStart}`] : []),
    ...hunk.lines,
  ]);
  return lines.filter((line) => !line.startsWith("\\")).join("\n");
}
