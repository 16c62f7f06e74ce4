import type { Profile } from "../../board/profile";
import type { Outcome } from "../../board/run";
import { findModel, type ModelChoice } from "../../config/models";
import { protocolMismatch } from "../../config/protocols";
import type { Model } from "../../gateway/exchange";
import type { Gateway } from "../../gateway/gateway";
import { allMetered } from "../../gateway/proxy/in-flight";
import { type Clock, systemClock } from "../../system/clock";
import type { RunnerHost } from "../environment";
import { siteOf } from "../local-site";
import type { Job, Runner } from "../runner";
import { Conversation } from "./conversation";
import { Logins } from "./logins";
import { programOf, titleOf } from "./presets";
import { blockedForPrice } from "./prices";
import { SetupFault } from "./session";
import { causeOf, needsAttention, outcomeOfEnd, resetIn, signalOf, signedOut, unanswered } from "./trouble";

/** The time that a stopped run's program has to end its turn, which is when it reports its usage and saves its session. */
const STOPPING_MS = 1000;

/** Has a card done by any program that speaks the Agent Client Protocol. */
export class AcpRunner implements Runner {
  private readonly logins: Logins;
  /** The programs, each with a model, whose latest turn on their own login had no cost that Muster could know. */
  private readonly unpriced = new Set<string>();

  constructor(
    private readonly host: RunnerHost,
    private readonly gateway: Gateway,
    private readonly clock: Clock = systemClock,
  ) {
    this.logins = new Logins(clock);
  }

  async run(job: Job): Promise<Outcome> {
    const { profile } = job.run;
    const config = this.host.config();
    const fault = protocolMismatch(profile, config);
    if (fault) return needsAttention(fault);
    const choice = findModel(profile.model ?? "", config);
    if (typeof choice !== "string")
      return this.attend(job, withKnownContext(choice, await this.gateway.firstModel(job)));
    const { budgets } = this.gateway;
    if (this.unpriced.has(programKey(profile)) && budgets.hasDollarLimit(job.run)) return blockedForPrice(profile);
    const spent = budgets.exhausted(job.run);
    try {
      return spent ?? (await this.logins.admit(job)) ?? (await this.attend(job, undefined));
    } finally {
      this.logins.leave(job);
    }
  }

  private async attend(job: Job, choice: ModelChoice | undefined): Promise<Outcome> {
    const { host, clock, gateway } = this;
    const { profile } = job.run;
    const site = siteOf(job, host);
    const prepared = await site.prepareProgram({ boardTools: job.board.tools.map(({ name }) => name), choice });
    if (typeof prepared === "string") return needsAttention(prepared);
    if (job.signal.aborted) return { kind: "cancelled" };
    job.report(`Starting ${titleOf(profile)}`);
    const conversation = new Conversation({ job, site, prepared, choice, clock, budgets: gateway.budgets });
    const { program } = conversation;
    conversation.answered.listen(() => this.logins.confirm(job));
    job.signal.addEventListener("abort", () => setTimeout(program.end, STOPPING_MS).unref());

    let broken = false;
    const held = await conversation.hold().catch((error) => {
      broken = true;
      return this.outcomeOfError(error, job, choice ? undefined : conversation.usage);
    });
    const end = await program.end();
    await allMetered(job);
    if (conversation.usage.lacksPrice) this.unpriced.add(programKey(profile));

    const { outcome: concluded } = job.board;
    if (concluded && !conversation.hasUnreadFeedback()) return concluded;
    if (job.signal.aborted) return { kind: "cancelled" };
    if (concluded && (broken || held === concluded)) {
      return { kind: "interrupted", reason: "Feedback came as the agent was finishing, so it goes on with that." };
    }
    const died = broken && held.kind === "failed";
    return (died && outcomeOfEnd(end, titleOf(profile), programOf(profile).install)) || held;
  }

  /** Through the gateway a program has no `login`, and its provider's troubles are the gateway's to judge. */
  private outcomeOfError(error: unknown, job: Job, login: { resetsAt?: number } | undefined): Outcome {
    const title = titleOf(job.run.profile);
    if (error instanceof SetupFault)
      return needsAttention(`${title} cannot work as its profile says. ${error.message}`);
    const cause = causeOf(error);
    switch (login && signalOf(error)) {
      case "usage_limit":
        return this.logins.rest(
          job,
          `${title} has reached its usage limit (${cause}).`,
          login?.resetsAt ?? resetIn(error),
        );
      case "signed_out":
        return this.logins.rest(job, signedOut(job.run.profile, cause), undefined);
      case "outage":
        return unanswered(job.run.profile, cause);
      case undefined:
        return { kind: "failed", error: `${title} failed: ${cause}` };
    }
  }
}

/** Programs have catalogues of their own, but none asks a local server. Told its context, they shorten their history in time. */
function withKnownContext(choice: ModelChoice, model: Model | undefined): ModelChoice {
  if (!model?.measured) return choice;
  return { ...choice, settings: { ...choice.settings, context: model.context?.tokens } };
}

function programKey({ agent, acp, model }: Profile): string {
  return JSON.stringify([agent, acp, model]);
}
