import { setTimeout as sleep } from "node:timers/promises";
import { refuse } from "../board/refusal";
import { createClient } from "../contract/client";
import { tryLock } from "../store/store";
import { type Home, makeHome } from "../system/home";
import { findServer, readOwnerToken } from "./address";

const TIMEOUT_MS = 45_000;
const ASK_AGAIN_MS = 50;

/** The right to be the one process that dispatches for a home. */
export interface Claim {
  home: Home;
  release(): void;
}

export function tryToClaim(home: Home): Claim | undefined {
  makeHome(home);
  const release = tryLock(home.lock);
  return release && { home, release };
}

/** Takes the home over from a background host, if one has it. Refuses if another server does. */
export async function claimForServer(home: Home, onWaiting: () => void): Promise<Claim> {
  const deadline = Date.now() + TIMEOUT_MS;
  let asked: string | undefined;
  while (Date.now() < deadline) {
    const claim = tryToClaim(home);
    if (claim) return claim;
    const holder = await findServer(home);
    if (holder?.kind === "server") {
      const advice = "Use that one, stop it, or set MUSTER_HOME to another directory.";
      refuse(`Muster is already serving this home at ${holder.url} (pid ${holder.pid}). ${advice}`);
    }
    if (holder && holder.instance !== asked) {
      asked = holder.instance;
      onWaiting();
      // It may be leaving by itself at this very moment.
      await createClient({ url: holder.url, token: readOwnerToken(home) })
        .giveWay({})
        .catch(() => {});
    }
    await sleep(ASK_AGAIN_MS);
  }
  refuse(`Another Muster process holds ${home.root} and does not answer. Stop it, then try again.`);
}
