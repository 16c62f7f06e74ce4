import { rmSync } from "node:fs";
import { z } from "zod";
import { createClient } from "../contract/client";
import { readTextIfPresent, writePrivateFile } from "../system/files";
import type { Home } from "../system/home";
import { newToken } from "../system/ids";
import { plainFetch } from "../system/plain-fetch";

/* How a server tells the other processes of its home where to find it. */

const addressSchema = z.object({
  url: z.string(),
  pid: z.number(),
  instance: z.string(),
  kind: z.enum(["server", "host"]),
});

type Address = z.infer<typeof addressSchema>;

const HEALTH_MS = 10_000;

export function publishAddress(home: Home, address: Address): void {
  writePrivateFile(home.address, JSON.stringify(address));
}

export function withdrawAddress(home: Home): void {
  rmSync(home.address, { force: true });
}

/** A killed server leaves its address behind, and anything may take its port. So the server must answer and identify itself. */
export async function findServer(home: Home): Promise<Address | undefined> {
  try {
    const address = addressSchema.parse(JSON.parse(readTextIfPresent(home.address) ?? ""));
    const { instance } = await createClient({ ...address, fetch: plainFetch }).getHealth(
      {},
      AbortSignal.timeout(HEALTH_MS),
    );
    return instance === address.instance ? address : undefined;
  } catch {
    return undefined;
  }
}

export function readOwnerToken(home: Home): string | undefined {
  return readTextIfPresent(home.token)?.trim() || undefined;
}

export function makeOwnerToken(home: Home): string {
  const token = newToken();
  writePrivateFile(home.token, `${token}\n`);
  return token;
}
