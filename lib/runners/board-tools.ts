import { z } from "zod";
import { hasEnded } from "../board/card";
import { oneOf } from "../board/fields";
import { type Handoff, objectionToHandoff } from "../board/handoff";
import type { Outcome } from "../board/run";
import { REVIEW_VERDICTS } from "../board/verification";
import { firstLine, noSuch } from "../board/words";
import type { Mask } from "../system/masking/mask";
import { Signal } from "../system/signal";
import { artifactTools } from "./artifact-tool";
import { inputText, pageOf } from "./briefing-text";
import { delegateTool } from "./delegate-tool";
import { isEcho, MOSTLY } from "./echo";
import { messageTools } from "./message-tools";
import { News, type Sources } from "./news";
import { defineTool, type Tool, withMaskedResults } from "./tool";

const words = z.string("must be text").trim().min(1, "must not be empty");

const UNREAD =
  "Not recorded, because there are results or messages that you had not had. Complete once you have read them.";
const ONLY_REPEATS =
  "Not recorded, because that summary only repeats the task. Do the task, and give the result itself.";
const STILL_RUNNING = "The tasks are still running. End your turn now: you will be given all their results.";

/** The tools that every agent has, whatever its profile, and what it has said through them. */
export class BoardTools {
  /** Set by the first call of `complete`, `fail` or `ask`. */
  outcome?: Outcome;
  readonly news: News;
  readonly concluded = new Signal();
  private defined?: Tool[];
  private hasEchoed = false;

  constructor(
    private readonly sources: Sources,
    private readonly keepArtifacts: (paths: string[]) => Promise<string[]>,
    private readonly secrets: { mask: Mask },
  ) {
    this.news = new News(sources);
  }

  get tools(): Tool[] {
    const { sources, news } = this;
    const { candidates, review } = sources.briefing;
    this.defined ??= [
      candidates ? this.choice(candidates) : review ? this.verdict() : this.complete(),
      this.fail(),
      this.ask(),
      this.readHandoff(),
      ...artifactTools(sources, news),
      ...this.delegate(),
      ...(sources.peers ? messageTools(sources.peers, news) : []),
    ].map((tool) => this.masked(tool));
    return this.defined;
  }

  /** Returns false if there was a conclusion already. */
  conclude(outcome: Outcome): boolean {
    if (this.outcome) return false;
    this.outcome = outcome;
    this.concluded.emit();
    return true;
  }

  async handOff(handoff: Handoff): Promise<boolean> {
    const objection = objectionToHandoff(handoff);
    if (objection) throw new Error(`The handoff ${objection}`);
    const artifacts = this.outcome ? [] : await this.keepArtifacts(handoff.artifacts);
    return this.conclude({ kind: "handed_off", handoff: { ...handoff, artifacts } });
  }

  /** What an agent says through a tool is stored, and read by others. */
  private masked(tool: Tool): Tool {
    const { secrets } = this;
    return withMaskedResults(
      { ...tool, call: (input, signal) => tool.call(secrets.mask.data(input), signal) },
      secrets,
    );
  }

  private async postpone(): Promise<string> {
    const { news } = this;
    return `${UNREAD}\n\n${(await news.endure(news.wait())) ? news.takeInCall() : STILL_RUNNING}`;
  }

  private async collect(batchId: string): Promise<string> {
    const { children } = this.sources;
    if (!(await this.news.endure(children.waitFor(children.list(batchId))))) return STILL_RUNNING;
    const all = children.list(batchId);
    children.take(all);
    return this.news.resultsText(all);
  }

  private delegate(): Tool[] {
    const { children } = this.sources;
    return children.terms.refusal ? [] : [delegateTool(children, (batchId) => this.collect(batchId))];
  }

  /** A small model fills in every field that it is shown, so each says when to leave it out. */
  private complete(): Tool {
    const { card, requirements: { output } = {} } = this.sources.briefing;
    // Some servers pass a value on as text unless its schema names a type.
    const data = output
      ? { description: "The result as JSON, which must fit the schema in your card.", type: output.type }
      : { description: "Leave this out, unless your card asks for structured data." };
    return defineTool({
      name: "complete",
      description: "Finish your card. Call it once, last, after the work itself is done.",
      details: [
        "For the built-in agent, an answer that calls no tool hands off too.",
        "It is not recorded while the agent has unread results or messages, or after a call of the same turn failed.",
        "If the agent cannot write, and gives no data or artifact, a summary that only repeats the task is not recorded.",
        "A reviewer's `complete` takes `verdict` and `summary`. A judge's takes `winner` and `summary`.",
      ],
      exclusive: true,
      input: z.strictObject({
        summary: words.describe(
          "Your answer in full, or what you changed. Later cards see nothing else. Do not repeat the task.",
        ),
        data: z.unknown().optional().meta(data),
        artifacts: z
          .array(z.string())
          .optional()
          .describe("Leave this out, unless you made files that later cards need: their paths."),
      }),
      describe: () => "Complete the card",
      call: async ({ summary, data = null, artifacts = [] }) => {
        if (this.news.isOutstanding()) return { text: await this.postpone(), failed: true };
        // Small models take "summary" to mean a summary of the task. One that insists on part of it may be right, as a proofreader is.
        const isAllItGives = !this.sources.canWrite && data === null && artifacts.length === 0;
        if (isAllItGives && isEcho(summary, card.prompt ?? card.title, this.hasEchoed ? 1 : MOSTLY)) {
          this.hasEchoed = true;
          return { text: ONLY_REPEATS, failed: true };
        }
        return receipt(await this.handOff({ summary, data, artifacts }));
      },
    });
  }

  /** It keeps the name, so that every prompt about finishing holds for a reviewer too. */
  private verdict(): Tool {
    return defineTool({
      name: "complete",
      description: "Finish your review with a verdict. Call it once, last.",
      exclusive: true,
      input: z.strictObject({
        verdict: oneOf(...REVIEW_VERDICTS),
        summary: words.describe("Why. With request_changes, exactly what the worker should change."),
      }),
      describe: ({ verdict }) => (verdict === "approve" ? "Approve the work" : "Request changes"),
      call: async ({ verdict, summary }) => receipt(await this.handOff({ summary, data: { verdict }, artifacts: [] })),
    });
  }

  private choice(candidates: string[]): Tool {
    return defineTool({
      name: "complete",
      description: "Finish by naming the best result. Call it once, last.",
      exclusive: true,
      input: z.strictObject({ winner: oneOf("none", ...candidates), summary: words.describe("Why it is the best.") }),
      describe: ({ winner }) => `Choose ${winner}`,
      call: async ({ winner, summary }) => receipt(await this.handOff({ summary, data: { winner }, artifacts: [] })),
    });
  }

  private fail(): Tool {
    return defineTool({
      name: "fail",
      description:
        "Only if your card cannot be done: give it up for good. It is not tried again, and the cards that depend on it do not start.",
      details: [
        "The card fails whatever attempts it has left. The call is not recorded after other calls of the same turn.",
        "To verify a whole swarm, end it with a card that calls `fail` if the work is wrong.",
      ],
      exclusive: true,
      input: z.strictObject({ reason: words }),
      describe: ({ reason }) => `Fail the card: ${firstLine(reason)}`,
      call: ({ reason }) => receipt(this.conclude({ kind: "failed", error: reason, final: true })),
    });
  }

  private ask(): Tool {
    return defineTool({
      name: "ask",
      description: "Ask a person something that you cannot go on without. Your card waits, perhaps for hours.",
      details: ["The card is blocked, and its worker is freed. The answer resumes the same conversation."],
      exclusive: true,
      input: z.strictObject({ question: words }),
      describe: ({ question }) => `Ask: ${firstLine(question)}`,
      call: ({ question }) => receipt(this.conclude({ kind: "blocked", on: "answer", question })),
    });
  }

  private readHandoff(): Tool {
    return defineTool({
      name: "read_handoff",
      description:
        "Only for an input, or a delegated task's result, that is cut short: read it in full, a page at a time.",
      input: z.strictObject({
        from: z.string().describe("The key of the card that it came from."),
        offset: z.int().min(0).optional().describe("The character to start at."),
      }),
      describe: ({ from }) => `Read the handoff of ${from}`,
      call: ({ from, offset = 0 }) => {
        const { briefing, children } = this.sources;
        const results = children.list().filter(({ status }) => hasEnded(status));
        const inputs = [...briefing.inputs, ...results.map((child) => ({ ...child, from: child.key }))];
        const input = inputs.findLast((candidate) => candidate.from === from);
        if (input) return pageOf(inputText(input), offset, this.news.pageCharacters);
        throw new Error(
          noSuch(
            "input",
            from,
            inputs.map((candidate) => candidate.from),
          ),
        );
      },
    });
  }
}

function receipt(recorded: boolean): string {
  if (!recorded) throw new Error("You have already concluded this card. End your turn now.");
  return "Recorded. End your turn now.";
}
