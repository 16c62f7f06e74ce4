import type { SessionUpdate, Usage as TurnUsage } from "@agentclientprotocol/sdk/unstable";
import { estimateTokens } from "../../gateway/cost";
import type { Tokens } from "../../gateway/exchange";
import { fieldsOf } from "../../gateway/request-body";
import type { Clock } from "../../system/clock";
import type { Job } from "../runner";
import { listedCostOf } from "./prices";

interface MeteredTurn {
  model: string;
  prompt: string;
  startedAt: number;
  finished: boolean;
  usage?: TurnUsage | null;
}

/** Meters a program on the user's own login, by what it reports. */
export class OwnUsage {
  /** When the usage limit that the program has reached is lifted, if it said. */
  resetsAt?: number;
  /** What the session has been charged so far. Programs report a running total. */
  chargedUsd = 0;
  /** A turn has spent tokens at a cost that nobody knows. */
  lacksPrice = false;
  private totalUsd?: number;
  private context?: number;
  private characters = 0;

  constructor(
    private readonly job: Job,
    private readonly clock: Clock,
  ) {}

  hear(update: SessionUpdate): void {
    if (update.sessionUpdate === "tool_call") this.characters += JSON.stringify(update).length;
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
      this.characters += update.content.text.length;
    }
    if (update.sessionUpdate !== "usage_update") return;
    this.context = update.used;
    // OpenCode reports zero for a model whose price it does not know.
    if (update.cost?.currency === "USD" && update.cost.amount > 0) this.totalUsd = update.cost.amount;
    const { status, resetsAt } = fieldsOf(update._meta?.["_claude/rateLimit"]);
    if (status) this.resetsAt = status === "rejected" && typeof resetsAt === "number" ? resetsAt * 1000 : undefined;
  }

  /** A turn that did work and gave no counts is estimated, so that the token budget still binds. */
  async meterTurn(turn: MeteredTurn): Promise<void> {
    const { model, prompt, startedAt, usage } = turn;
    const reported = usage && usage.totalTokens > 0 ? tokensIn(usage) : undefined;
    // Gemini CLI leaves thoughts out of its total too, so nothing in the report shows that they are extra.
    if (reported && this.job.run.profile.agent === "gemini") reported.outputTokens += usage?.thoughtTokens ?? 0;
    const estimate = {
      inputTokens: this.context ?? estimateTokens(prompt.length),
      outputTokens: estimateTokens(this.characters),
      cachedTokens: 0,
    };
    const charged = this.charge();
    this.characters = 0;
    if (!reported && estimate.outputTokens === 0 && charged === null) return;
    const usd = charged ?? listedCostOf(this.job.run.profile, model, reported ?? estimate);
    // A program that reports costs may still report none for a turn that was cut short.
    this.lacksPrice = usd === null && this.chargedUsd === 0 && turn.finished;
    const request = { model, url: null, fallback: false, startedAt, endedAt: this.clock.now() };
    await this.job.meter({ ...request, ...(reported ?? estimate), usd, estimated: !reported && charged === null });
  }

  private charge(): number | null {
    const total = this.totalUsd;
    if (total === undefined) return null;
    // A smaller total is from a program that counts afresh when it resumes.
    const usd = total < this.chargedUsd ? total : total - this.chargedUsd;
    this.chargedUsd = total;
    this.totalUsd = undefined;
    return usd;
  }
}

/** Programs differ in whether input includes the cache, and output the thoughts. Their total shows which. */
function tokensIn(usage: TurnUsage): Tokens {
  const { totalTokens, inputTokens, outputTokens } = usage;
  const cachedTokens = usage.cachedReadTokens ?? 0;
  const cache = cachedTokens + (usage.cachedWriteTokens ?? 0);
  const input = totalTokens >= inputTokens + outputTokens + cache ? inputTokens + cache : inputTokens;
  return {
    inputTokens: Math.max(input, cachedTokens),
    outputTokens: Math.max(outputTokens, totalTokens - input),
    cachedTokens,
  };
}
