import { inMegabytes, SIZES } from "../../board/limits";
import { isText } from "../../board/not-text";
import { badInput, type Fault, Refusal } from "../../board/refusal";
import { requireModestYaml } from "./bulk";
import { parseJson, parseKeepingNames, plainJson } from "./json";
import { locateFaults } from "./locate";
import { parseYaml } from "./parse";
import { readYaml } from "./yaml";

/** A YAML or JSON text, read. */
export interface Source {
  value: unknown;
  /** Gives each fault the line that its path leads to, and sorts them by it. */
  locate(faults: Fault[]): Fault[];
}

/** Above this size JSON skips the YAML parser, which is fifty times slower but notices a repeated key. */
const LARGE_JSON = 256 * 1024;

/** Above this size, faults in JSON are named by their path: finding their lines would take many seconds. */
export const HUGE_JSON = 2 * 1024 * 1024;

/** A chat model's answer, pasted whole. */
const FENCED = /^(\s*)```\w*[ \t]*(\r?\n[\s\S]*\n)```\s*$/;

/** Throws a refusal that lists the syntax errors, if there are any. */
export function readSource(written: string, file?: string): Source {
  if (!isText(written)) {
    const advice = "Write it as YAML or JSON, and save it as UTF-8. `muster import` takes a spreadsheet saved as CSV.";
    throw new Refusal("bad_input", `${file ?? "It"} is not text. ${advice}`);
  }
  const text = plainJson(
    written
      .replace(/^\uFEFF/, "")
      .replace(/\r(?!\n)/g, "\n")
      .replace(FENCED, "$1$2"),
  );
  const json = text.length > LARGE_JSON ? parseJson(text, parseKeepingNames) : undefined;
  if (json !== undefined) return { value: json, locate: text.length > HUGE_JSON ? unlocated : locatorIn(text) };

  if (text.length > SIZES.yamlCharacters) {
    const most = inMegabytes(SIZES.yamlCharacters);
    throw new Refusal(
      "too_large",
      `${file ?? "The text"} is over ${most}, and is not JSON. Write it as JSON, or split it.`,
    );
  }

  requireModestYaml(text);
  try {
    const yaml = readYaml(text, file);
    return { value: yaml.value, locate: locatorIn(yaml.text) };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw badInput([{ path: [], message: "It is nested too deeply. Flatten it." }], file);
  }
}

/** Faults are rare, so only the text is kept, and it is parsed again for them. */
function locatorIn(text: string): Source["locate"] {
  return (faults) => (faults.length > 0 ? locateFaults(parseYaml(text), faults) : []);
}

function unlocated(faults: Fault[]): Fault[] {
  return faults;
}
