import {
  client,
  type PromptResponse,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
} from "@agentclientprotocol/sdk/unstable";
import type { Outcome } from "../../board/run";
import { Signal } from "../../system/signal";
import { actionOf } from "./action";
import { findBookmark, saveBookmark } from "./bookmark";
import { OutageWatch } from "./outage";
import { OwnUsage } from "./own-usage";
import { answerOf, CANCELLED, isAllowed } from "./permissions";
import { blockedForPrice, isSureToLackPrice } from "./prices";
import { type Program, startProgram } from "./program";
import { CARRY_ON, feedbackPrompt, newsPrompt, opening, REMINDER } from "./prompts";
import { openSession, type Session } from "./session";
import type { Setting } from "./setting";
import { TranscriptRecorder } from "./transcript-recorder";
import { unanswered } from "./trouble";
import { Turn } from "./turn";

/** One run's talk with its program, from the first prompt to a conclusion. */
export class Conversation {
  readonly program: Program;
  readonly usage: OwnUsage;
  /** Fires on proof that a model is answering. Text is none, since programs give their errors as words or thoughts. */
  readonly answered = new Signal();
  private readonly recorder: TranscriptRecorder;
  private readonly outage = new OutageWatch();
  private feedbackRead = 0;
  private turn?: Turn;

  constructor(private readonly setting: Setting) {
    const { job, prepared, clock } = setting;
    this.recorder = new TranscriptRecorder(job);
    this.usage = new OwnUsage(job, clock);
    const app = client()
      .onNotification("session/update", ({ params }) => this.hear(params.update))
      .onRequest("session/request_permission", ({ params }) => this.permit(params));
    job.board.news.endure = async (wait) => (await this.turn?.endure(wait)) ?? wait.then(() => true);
    this.program = startProgram(prepared, app);
  }

  /** Throws the program's error, or the connection's if the program ends. */
  async hold(): Promise<Outcome> {
    const { job, choice, budgets } = this.setting;
    const bookmark = findBookmark(job);
    const session = await openSession(this.program.agent, this.setting, bookmark?.sessionId);
    const resumed = session.resumed ? bookmark : undefined;
    this.feedbackRead = resumed?.feedbackRead ?? job.briefing.feedback.length;
    if (resumed) job.delivered.restore(resumed.given);
    this.usage.chargedUsd = resumed?.chargedUsd ?? 0;
    if (bookmark) job.notice(resumed ? "Resuming the earlier session." : "The earlier session cannot be resumed.");

    let prompt = resumed ? CARRY_ON : opening(this.setting, session.instructed);
    let reminded = false;
    let idle = false;
    const { children } = job;
    const { profile } = job.run;
    const { news } = job.board;
    while (!job.signal.aborted) {
      const unpriced = this.usage.lacksPrice || isSureToLackPrice(profile, session.model);
      if (!choice && unpriced && budgets.hasDollarLimit(job.run)) return blockedForPrice(profile);
      if (idle || children.terms.sequential || children.isWaiting()) await news.wait();
      const parts = [prompt, newsPrompt(news.take()), this.readFeedback()];
      const { stopReason } = await this.takeTurn(session, parts.filter(Boolean).join("\n\n"));
      if (job.signal.aborted) break;
      const steered = this.hasUnreadFeedback();
      if (job.board.outcome && !steered) return job.board.outcome;
      if (this.outage.cause) return unanswered(job.run.profile, this.outage.cause);
      const spent = choice ? undefined : budgets.exhausted(job.run);
      if (spent) return spent;
      idle = !steered && news.isOutstanding();
      const forgot = !steered && !idle;
      if (forgot && (reminded || stopReason === "refusal")) return this.giveUp(stopReason);
      if (forgot) job.notice('It ended its turn without calling "complete", and is reminded once.');
      reminded = forgot;
      prompt = forgot ? REMINDER : "";
    }
    return { kind: "cancelled" };
  }

  hasUnreadFeedback(): boolean {
    return this.setting.job.feedback().length > this.feedbackRead;
  }

  /** A conclusion that was reached without the feedback no longer stands. */
  private readFeedback(): string {
    const { job } = this.setting;
    const unread = job.feedback().slice(this.feedbackRead);
    if (unread.length === 0) return "";
    this.feedbackRead += unread.length;
    for (const { author, text } of unread) job.transcript.add("feedback", text, undefined, author);
    const reopened = job.board.outcome !== undefined;
    job.board.outcome = undefined;
    return feedbackPrompt(
      unread.map(({ text }) => text),
      reopened,
    );
  }

  private async takeTurn(session: Session, prompt: string): Promise<PromptResponse> {
    const { job, choice, clock } = this.setting;
    const startedAt = clock.now();
    const { feedbackRead } = this;
    const save = () =>
      saveBookmark(job, {
        sessionId: session.id,
        feedbackRead,
        given: job.delivered.save(),
        chargedUsd: this.usage.chargedUsd,
      });
    // A session is worth resuming only once a model has seen the prompt, and the server may die at any time after.
    let seen = false;
    const stopListening = this.answered.listen(() => {
      if (!seen) save();
      seen = true;
    });
    let response: PromptResponse | undefined;
    try {
      this.turn = new Turn(this.program, session.id, job, clock);
      response = await this.turn.take(prompt);
      if (response.stopReason !== "cancelled" || job.board.outcome) this.answered.emit();
      return response;
    } finally {
      this.turn = undefined;
      stopListening();
      this.recorder.endTurn();
      const finished = response?.stopReason === "end_turn";
      if (!choice)
        await this.usage.meterTurn({ model: session.model, prompt, startedAt, finished, usage: response?.usage });
      if (seen) save();
    }
  }

  /** Outside a turn, updates are a loaded session's history, which an earlier transcript already has. */
  private hear(update: SessionUpdate): void {
    if (!this.turn) return;
    this.setting.job.report("");
    this.recorder.hear(update);
    this.usage.hear(update);
    this.outage.hear(update);
    if (update.sessionUpdate === "tool_call") this.answered.emit();
  }

  private async permit(request: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const { job, site } = this.setting;
    const { turn } = this;
    // Some programs tell of a call only once it is allowed.
    this.answered.emit();
    const call = this.recorder.whole(request.toolCall);
    const allowed = await isAllowed(call, request, job, site);
    if (!turn || turn.cancelled || job.signal.aborted) return CANCELLED;
    if (allowed) return answerOf(request, true);
    // Nobody should be asked about a card that is already concluded.
    if (job.board.outcome) return answerOf(request, false);
    const verdict = await turn.whileAsking(job.askPermission(actionOf(call, site.workspace)));
    return job.signal.aborted ? CANCELLED : answerOf(request, verdict);
  }

  private giveUp(stopReason: PromptResponse["stopReason"]): Outcome {
    const how = stopReason === "end_turn" ? "" : ` (${stopReason.replaceAll("_", " ")})`;
    const words = this.recorder.lastWords.trim();
    const said = words ? `Its last words: ${words}` : "It said nothing.";
    return { kind: "failed", error: `The agent stopped${how} without calling "complete". ${said}` };
  }
}
