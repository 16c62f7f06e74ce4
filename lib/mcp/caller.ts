import type { Client } from "../contract/client";

/** The operations, whether they are reached over HTTP or in this process. */
export type Api = Omit<Client, "stream">;

/** A claimed card's run. */
export interface Lease {
  id: string;
  token: string;
  /** In seconds. */
  lease: number;
}

/** Whoever is calling the tools, and how its transport reaches the board. */
export interface Caller {
  /** The board for a call that names none. */
  board?: string;
  /** The work may be repeated, if the server restarts under it. With a run's token, it is done as that run. */
  ask<Result>(work: (api: Api) => Promise<Result>, runToken?: string): Promise<Result>;
  /** Fires when the server is closing, so that waits can end with an answer. */
  closing?: AbortSignal;
  /** Sends a run's heartbeats until it ends. Only a transport that lasts as long as its agent does can offer this. */
  keepAlive?(run: Lease): void;
}
