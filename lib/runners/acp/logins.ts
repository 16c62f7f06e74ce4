import { BOUNDS } from "../../board/limits";
import type { Outcome } from "../../board/run";
import type { Clock } from "../../system/clock";
import { Signal } from "../../system/signal";
import type { Job } from "../runner";

type Caller = Pick<Job, "run" | "site" | "signal" | "insists" | "whileWaiting">;

const PROBE_EVERY_MS = BOUNDS.longestPauseSeconds * 1000;
/** Variables that sign a program in to another account than the user's usual one. */
const CHOOSES_ACCOUNT = /API_KEY|AUTH_TOKEN|CODEX_HOME|CONFIG_DIR|CLI_HOME/;

interface Rest {
  reason: string;
  until: number;
  /** The one run that is finding out whether the rest is over. */
  probe?: Caller;
}

/** Rests every profile on a login that has reached its usage limit or has expired. */
export class Logins {
  private readonly rests = new Map<string, Rest>();
  private readonly changed = new Signal();

  constructor(private readonly clock: Clock) {}

  /** Gives the outcome of a run that may not start. After a rest one run goes first, and the others wait for its news. */
  async admit(caller: Caller): Promise<Outcome | undefined> {
    const resting = this.rests.get(loginOf(caller));
    if (resting && caller.insists) resting.until = this.clock.now();
    while (!caller.signal.aborted) {
      const rest = this.rests.get(loginOf(caller));
      if (!rest) return undefined;
      if (rest.until > this.clock.now()) return { kind: "deferred", reason: rest.reason, until: rest.until };
      rest.probe ??= caller;
      if (rest.probe === caller) return undefined;
      await caller.whileWaiting(
        "endpoint_rest",
        "Waiting to hear whether its login works again",
        this.changed.next(caller.signal),
      );
    }
    return { kind: "cancelled" };
  }

  rest(caller: Caller, reason: string, resetsAt: number | undefined): Outcome {
    const login = loginOf(caller);
    const now = this.clock.now();
    // Runs that meet the limit together may not all be told when it resets.
    const known = [resetsAt, this.rests.get(login)?.until].find((time) => time !== undefined && time > now);
    const until = known ?? now + PROBE_EVERY_MS;
    this.rests.set(login, { reason, until });
    this.changed.emit();
    return { kind: "deferred", reason, until };
  }

  /** The login served this run. Only a probe's word counts, as another's answer may date from before the limit. */
  confirm(caller: Caller): void {
    const login = loginOf(caller);
    if (this.rests.get(login)?.probe !== caller) return;
    this.rests.delete(login);
    this.changed.emit();
  }

  /** A probe that ends without news leaves the question to the next run. */
  leave(caller: Caller): void {
    const rest = this.rests.get(loginOf(caller));
    if (rest?.probe !== caller) return;
    rest.probe = undefined;
    this.changed.emit();
  }
}

/** Each machine has logins of its own. OpenCode has one for each provider, which its models are named after. */
function loginOf({ run, site }: Caller): string {
  const { agent, acp, env, model } = run.profile;
  const provider = agent === "opencode" ? model?.split("/")[0] : undefined;
  return JSON.stringify([
    site?.machine,
    agent ?? acp,
    provider,
    env.filter((name) => CHOOSES_ACCOUNT.test(name)).sort(),
  ]);
}
