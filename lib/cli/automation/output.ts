import { Refusal } from "../../board/refusal";
import { printable } from "../terminal";

export function warn(text: string): void {
  console.error(`Warning: ${printable(text)}`);
}

/** Such as "Tue 2030-01-01 02:30", in the zone given or else in this machine's. */
export function moment(time: number, timeZone?: string): string {
  const weekday = new Date(time).toLocaleString("en", { timeZone, weekday: "short" });
  return `${weekday} ${new Date(time).toLocaleString("sv", { timeZone, dateStyle: "short", timeStyle: "short" })}`;
}

/** Throws a refusal again without the paths of its faults, which name fields of a request that the user never saw. */
export function inPlainWords(error: unknown): never {
  if (!(error instanceof Refusal && error.faults.length > 0)) throw error;
  throw new Refusal(error.code, error.faults.map(({ message }) => message).join("\n"));
}
