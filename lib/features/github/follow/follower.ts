import { isDeepStrictEqual } from "node:util";
import type { PullRequest } from "../../../board/github";
import { messageOf } from "../../../board/refusal";
import type { Call, Services } from "../../../operations/call";
import { earliest } from "../../../system/repeat";
import { Signal } from "../../../system/signal";
import type { Answers, GitHub } from "../client";
import { connect } from "../connect";
import { GitHubError } from "../errors";
import { amend, inTurn } from "../pull-request/record";
import { isRoundOver } from "./answer";
import { look } from "./look";

/** A pull request is looked at after a fifth of the time for which it has been quiet, within these bounds. */
export const PAUSE_MS = { least: 3000, most: 2 * 60_000 };
/**
 * Each request that GitHub charges for costs this much of an allowance, which grows with time up to `SAVED_MS`. So no hour
 * has more than 480, which is under a tenth of the limit, even with a server that charges for every look.
 */
export const REQUEST_MS = 12_000;
export const SAVED_MS = 30 * 60_000;
const REQUESTS_PER_LOOK = 6;
/** A push that has failed so often in a row is not failing by chance. */
export const MOST_FAILURES = 5;

interface Watch {
  /** Its last push, as of the last look. */
  pushedAt: number;
  quietSince: number;
  dueAt: number;
  failures: number;
  answers: Answers;
  looking?: Promise<void>;
}

/** Follows the open pull requests. Everything that must survive is in their records; its own state only sets the pace. */
export class Follower {
  /** Fires when a look is over. */
  readonly freed = new Signal();
  private readonly watches = new Map<string, Watch>();
  /** No poll begins before these times. The first is when Muster's allowance renews, and the second is when GitHub's limit does. */
  private restUntil = 0;
  private limitedUntil = 0;

  constructor(
    private readonly services: Services,
    private readonly stop: AbortSignal,
  ) {}

  /** Begins the looks that are due, and returns when the next will be. */
  async lookAtDue(): Promise<number | undefined> {
    const { store, clock } = this.services;
    const open = store.pullRequests.open();
    for (const [id, { looking }] of this.watches)
      if (!looking && !open.some(({ swarmId }) => swarmId === id)) this.watches.delete(id);
    const idle = open.map((known) => ({ known, watch: this.watchOf(known) })).filter(({ watch }) => !watch.looking);
    const waiting = [];
    for (const { known, watch } of idle.sort((a, b) => a.watch.dueAt - b.watch.dueAt)) {
      const hasWork = watch.failures === 0 && isRoundOver(known, store);
      const dueAt = Math.max(hasWork ? 0 : Math.max(watch.dueAt, this.restUntil), this.limitedUntil);
      if (dueAt > clock.now()) waiting.push(dueAt);
      else this.begin(known, watch);
    }
    return earliest(waiting);
  }

  async idle(): Promise<void> {
    await Promise.all([...this.watches.values()].map(({ looking }) => looking));
  }

  private watchOf({ swarmId, pushedAt }: PullRequest): Watch {
    const known = this.watches.get(swarmId);
    if (known && (known.looking || known.pushedAt === pushedAt)) return known;
    const quietSince = Math.min(pushedAt, this.services.clock.now());
    const watch = { pushedAt, quietSince, dueAt: 0, failures: 0, answers: new Map() };
    this.watches.set(swarmId, watch);
    return watch;
  }

  private begin({ swarmId, repo, number }: PullRequest, watch: Watch): void {
    const call: Call = { ...this.services, actor: { role: "github", name: `${repo}#${number}` }, signal: this.stop };
    // The cost is charged before it is known, so that many polls that are due together cannot all find the allowance
    // unspent.
    this.charge(REQUESTS_PER_LOOK);
    watch.looking = inTurn(swarmId, call, () => this.attend(swarmId, watch, call))
      .catch(
        (error) => void (this.stop.aborted || call.log.error({ error: messageOf(error) }, "pull request not followed")),
      )
      .finally(() => {
        const quiet = (call.clock.now() - watch.quietSince) / 5;
        const pause = Math.min(Math.max(quiet, PAUSE_MS.least * 3 ** watch.failures), PAUSE_MS.most);
        Object.assign(watch, { looking: undefined, dueAt: call.clock.now() + pause });
        this.freed.emit();
      });
  }

  private async attend(swarmId: string, watch: Watch, call: Call): Promise<void> {
    const current = () => call.store.pullRequests.find(swarmId);
    const before = current();
    let github: GitHub | undefined;
    let news: Partial<PullRequest> = { problem: null };
    try {
      if (before?.state !== "open") return;
      github = Object.assign(await connect(call), { answers: watch.answers });
      await look(before, github, call);
      watch.failures = 0;
    } catch (error) {
      call.signal.throwIfAborted();
      watch.failures++;
      const isGitHubs = !github || error instanceof GitHubError;
      if (error instanceof GitHubError) this.limitedUntil = error.until ?? this.limitedUntil;
      news =
        isGitHubs || watch.failures < MOST_FAILURES
          ? { problem: messageOf(error) }
          : { problem: null, held: messageOf(error) };
    } finally {
      this.charge((github?.charged ?? 0) - REQUESTS_PER_LOOK);
    }
    const after = current();
    if (!after) return;
    // Only a person's push starts a new watch. If Muster's own push did, an answer that keeps failing would be retried
    // without a pause.
    watch.pushedAt = after.pushedAt;
    await amend(after, news, call);
    if (watch.failures === 0 && !isDeepStrictEqual(before, after)) watch.quietSince = call.clock.now();
  }

  private charge(requests: number): void {
    this.restUntil = Math.max(this.restUntil, this.services.clock.now() - SAVED_MS) + requests * REQUEST_MS;
  }
}
