import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** This is below the ports that systems assign automatically, and above those that projects usually choose. */
const FIRST = 20_000;
const RANGES = 1200;
export const RANGE = 10;
const TRIES = 20;

const taken = new Set<number>();

/** Runs the work with variables that name ten free ports. No other process of Muster's gets those ports meanwhile. */
export async function withPorts<Result>(work: (variables: Record<string, string>) => Promise<Result>): Promise<Result> {
  for (let tries = 0; tries < TRIES; tries++) {
    const first = FIRST + randomInt(RANGES) * RANGE;
    if (taken.has(first)) continue;
    taken.add(first);
    try {
      const free = await Promise.all(Array.from({ length: RANGE }, (_, at) => isFree(first + at)));
      if (free.every(Boolean))
        return await work({ PORT: String(first), MUSTER_PORTS: `${first}-${first + RANGE - 1}` });
    } finally {
      taken.delete(first);
    }
  }
  throw new Error(`There are not ten free ports in a row from ${FIRST} up. Stop some servers, and retry.`);
}

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, "127.0.0.1");
  return once(server, "listening").then(
    () => once(server.close(), "close").then(() => true),
    () => false,
  );
}
