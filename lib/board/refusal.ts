export type Path = (string | number)[];

/** One thing wrong with a plan, a config or a request. `line` is known when the input was text. */
export interface Fault {
  path: Path;
  message: string;
  line?: number;
}

export type RefusalCode =
  "bad_input" | "unauthenticated" | "forbidden" | "not_found" | "wrong_state" | "too_large" | "too_many";

/** Muster said no, and changed nothing. The message names the cause and the fix. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly faults: Fault[] = [],
  ) {
    super(message);
  }
}

/** For a request that is sound, but that the board's state does not allow. */
export function refuse(reason: string): never {
  throw new Refusal("wrong_state", reason);
}

export function refuseInput(reason: string): never {
  throw new Refusal("bad_input", reason);
}

export const MOST_FAULTS = 200;

export function badInput(all: Fault[], file?: string): Refusal {
  // The remark is itself a fault, so that it survives being sent to a client and given its line there.
  const message = `There are more faults than these ${MOST_FAULTS}. Mend them to see the rest.`;
  const capped = all.length > MOST_FAULTS && all[0]?.message !== message;
  const faults = capped ? [{ path: [], message }, ...all.slice(0, MOST_FAULTS)] : all;
  return new Refusal("bad_input", faults.map((fault) => describeFault(fault, file)).join("\n"), faults);
}

export function refuseFaults(found: Iterable<Fault>): void {
  const faults = [...found];
  if (faults.length > 0) throw badInput(faults);
}

export function describeFault({ path, message, line }: Fault, file?: string): string {
  const place = line === undefined ? describePath(path) : file ? `${file}:${line}` : `line ${line}`;
  return place || file ? `${place || file}  ${message}` : message;
}

function describePath(path: Path): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step)).join("");
}

export function isNotFound(error: unknown): error is Refusal {
  return error instanceof Refusal && error.code === "not_found";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
