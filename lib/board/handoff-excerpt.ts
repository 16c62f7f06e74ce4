import type { Handoff } from "./handoff";
import { shorten } from "./words";

/** About what a number, or the marks around a value, take up in JSON. */
const LEAST_PER_VALUE = 4;

/** The start of its summary and of its data, which keeps its shape. */
export function excerptOf(handoff: Handoff, characters: number): { handoff: Handoff; cut: boolean } {
  let left = characters;
  let cut = handoff.summary.length > characters;

  function startOf(value: unknown): unknown {
    left -= LEAST_PER_VALUE;
    if (typeof value === "string") return startOfText(value);
    if (typeof value !== "object" || value === null) return value;
    const isList = Array.isArray(value);
    const kept: [string, unknown][] = [];
    for (const [name, item] of isList ? value.entries() : Object.entries(value)) {
      if (left <= 0) {
        cut = true;
        break;
      }
      kept.push([isList ? "" : startOfText(String(name)), startOf(item)]);
    }
    return isList ? kept.map(([, item]) => item) : Object.fromEntries(kept);
  }

  function startOfText(text: string): string {
    const start = shorten(text, Math.max(left, LEAST_PER_VALUE));
    cut ||= start !== text;
    left -= start.length;
    return start;
  }

  const data = startOf(handoff.data);
  return { handoff: { ...handoff, summary: shorten(handoff.summary, characters), data }, cut };
}
