import { fork } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../board/refusal";
import { type Client, createClient, Unreachable } from "../contract/client";
import { findServer, readOwnerToken } from "../server/address";
import { type Home, homeAt, makeHome } from "../system/home";
import { installation } from "../system/installation";
import { rotateIfFull } from "../system/log";
import { plainFetch as fetch } from "../system/plain-fetch";

export interface Connection {
  client: Client;
  /** Where a person can see the board. A background host leaves too soon to be of use for that. */
  boardUrl?: string;
}

export interface HostReport {
  started?: boolean;
  error?: string;
}

const TIMEOUT_MS = 45_000;
const LOOK_AGAIN_MS = 200;

/** Finds the server named by MUSTER_URL, or else the home's. If the home has none, starts a background host. */
export async function connect(token = process.env.MUSTER_TOKEN): Promise<Connection> {
  const home = homeAt();
  const url = process.env.MUSTER_URL;
  if (url) {
    if (!/^https?:\/\//.test(url)) throw new Refusal("bad_input", "MUSTER_URL must start with http:// or https://.");
    return {
      client: createClient({ url, token: token || readOwnerToken(home), fetch }),
      boardUrl: url.replace(/\/$/, ""),
    };
  }

  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; ) {
    const address = await findServer(home);
    if (address) {
      const client = createClient({ url: address.url, token: token || readOwnerToken(home), fetch });
      return { client, boardUrl: address.kind === "server" ? address.url : undefined };
    }
    // Another process may hold the home while it starts or stops.
    if (!(await tryToStartHost(home))) await sleep(LOOK_AGAIN_MS);
  }
  throw new Unreachable(`Another Muster process holds ${home.root} and does not answer. Stop it, then try again.`);
}

async function tryToStartHost(home: Home): Promise<boolean> {
  makeHome(home);
  rotateIfFull(home.hostLog);
  const log = openSync(home.hostLog, "a", 0o600);
  const env = { ...process.env, MUSTER_HOME: home.root };
  const host = fork(installation.bin, ["host"], {
    cwd: home.root,
    env,
    detached: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  closeSync(log);
  const silent: HostReport = { error: `The background host did not start. See ${home.hostLog}.` };
  const [report] = await Promise.race([once(host, "message"), once(host, "disconnect").then(() => [silent])]);
  const { started = false, error }: HostReport = report;
  host.unref();
  if (error) throw new Error(error);
  return started;
}
