// All that a command card needs to take part in a swarm: read its briefing, and write its handoff.
import { readFileSync, writeFileSync } from "node:fs";

export const briefing = JSON.parse(readFileSync(process.env.MUSTER_BRIEFING, "utf8"));

export function handOff(summary, data) {
  writeFileSync(process.env.MUSTER_HANDOFF, JSON.stringify({ summary, data }));
}
