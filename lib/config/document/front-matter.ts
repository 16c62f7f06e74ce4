import { FRONT_MATTER } from "../../board/import-kind";
import { Refusal } from "../../board/refusal";
import { isMapping, spelling } from "./check";
import { readSource } from "./source";

/** A description's examples have lines such as "user: …", so only these keys end one. */
const ENDS_DESCRIPTION =
  /^(name|description|(dis)?(allowed)?tools|model|permissionmode|maxturns|skills|mcpservers|hooks|memory|background|effort|isolation|color|env|headers|.*(key|token|secret|password))$/;

const MOST_KEYS = 200;

/** Claude Code takes front matter that is not YAML, such as a description with bare colons, so each key is read alone. */
export function readFrontMatter(text: string): { fields: Record<string, unknown>; body: string } {
  const [, front = "", body = ""] = FRONT_MATTER.exec(text) ?? [];
  const fields = asYaml(front) ?? Object.fromEntries(passagesOf(front).flatMap(readPassage));
  return { fields, body: body.trim() };
}

function passagesOf(front: string): string[][] {
  const passages: string[][] = [];
  let inDescription = false;
  for (const line of front.split("\n")) {
    const key = spelling(/^["']?([\w-]+)["']?[ \t]*:/.exec(line)?.[1] ?? "");
    if (key && (!inDescription || ENDS_DESCRIPTION.test(key)) && passages.length < MOST_KEYS) {
      passages.push([]);
      inDescription = key === "description";
    }
    passages.at(-1)?.push(line);
  }
  return passages;
}

function readPassage(lines: string[]): [string, unknown][] {
  const passage = lines.join("\n");
  const entries = Object.entries(asYaml(passage) ?? {});
  if (entries.length === 1) return entries;
  const colon = passage.indexOf(":");
  const value = passage.slice(colon + 1).trim();
  return [[passage.slice(0, colon).replace(/["'\s]/g, ""), value.replace(/^"(.*)"$/s, "$1").replaceAll("\\n", "\n")]];
}

function asYaml(text: string): Record<string, unknown> | undefined {
  try {
    const { value } = readSource(text);
    return isMapping(value) ? value : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
