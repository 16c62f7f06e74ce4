import { Refusal } from "../board/refusal";
import type { Job } from "../runners/runner";
import { runWithToken } from "./run-token";
import type { Runtime } from "./runtime";

/** The job whose token a request carries, in any of the headers that the model APIs put a key in. */
export function jobCalling(headers: Headers, { store, dispatcher }: Runtime): Job {
  for (const name of ["authorization", "x-api-key", "x-goog-api-key"]) {
    const token = headers.get(name)?.replace(/^Bearer\s+/i, "");
    const run = token ? runWithToken(token, store) : undefined;
    const job = run && dispatcher.supervisor.jobOf(run.cardId);
    if (job && job.run.id === run.id) return job;
  }
  throw new Refusal("unauthenticated", "This needs the token of a live run. A worker finds its own in MUSTER_TOKEN.");
}
