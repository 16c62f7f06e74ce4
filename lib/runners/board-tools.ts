import { z } from "zod";
import type { Briefing, Child } from "../board/briefing";
import { hasEnded } from "../board/card";
import { oneOf } from "../board/fields";
import { type Handoff, objectionToHandoff } from "../board/handoff";
import type { Outcome } from "../board/run";
import { REVIEW_VERDICTS } from "../board/verification";
import { firstLine, noSuch } from "../board/words";
import type { Children } from "../operations/live-job";
import { Signal } from "../system/signal";
import { childrenText, inputText, PAGE_CHARACTERS, pageOf } from "./briefing-text";
import { delegateTool } from "./delegate-tool";
import { defineTool, type Tool } from "./tool";

const words = z.string("must be text").trim().min(1, "must not be empty");

const UNREAD =
  "Not recorded, because you had not had the results of all that you delegated. Complete once you have read them.";
const STILL_RUNNING = "The tasks are still running. End your turn now: you will be given all their results.";
/** The rest of a page is left for headings, and for the notes on what was cut. */
const RESULTS_SHARE = 0.7;

/** The tools that every agent has, whatever its profile, and what it has said through them. */
export class BoardTools {
  /** Set by the first call of `complete`, `fail` or `ask`. */
  outcome?: Outcome;
  /** A model with a small context takes smaller pages. */
  pageCharacters = PAGE_CHARACTERS;
  readonly concluded = new Signal();
  /** Sees a tool call through a wait for children. False means that the call had to end first. */
  endure = (wait: Promise<void>): Promise<boolean> => wait.then(() => true);
  private defined?: Tool[];

  constructor(
    private readonly briefing: Briefing,
    private readonly keepArtifacts: (paths: string[]) => Promise<string[]>,
    private readonly children: Children,
  ) {}

  get tools(): Tool[] {
    this.defined ??= [
      this.briefing.review ? this.verdict() : this.complete(),
      this.fail(),
      this.ask(),
      this.readHandoff(),
      ...this.delegate(),
    ];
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

  /** The children's results that the agent has not had, or empty text. From now on they count as given. */
  takeResults(): string {
    return this.resultsText(this.children.take());
  }

  private resultsText(results: Child[]): string {
    if (results.length === 0) return "";
    const form = { room: this.pageCharacters * RESULTS_SHARE, howToReadMore: "Call read_handoff for the rest." };
    return `# Results of the tasks that you delegated\n\n${childrenText(results, form)}`;
  }

  private async collect(batchId?: string): Promise<string> {
    const { children } = this;
    if (!(await this.endure(children.waitFor(children.list(batchId))))) return STILL_RUNNING;
    const all = children.list(batchId);
    const news = children.take(all);
    return this.resultsText(batchId ? all : news);
  }

  private delegate(): Tool[] {
    return this.children.terms.refusal ? [] : [delegateTool(this.children, (batchId) => this.collect(batchId))];
  }

  private complete(): Tool {
    return defineTool({
      name: "complete",
      description: "Finish your card and hand its result to the cards that come after it. Call it once, last.",
      exclusive: true,
      input: z.strictObject({
        summary: words.describe("The result itself, complete enough for someone who saw none of your work."),
        data: z.unknown().optional().describe("Structured results, as JSON."),
        artifacts: z.array(z.string()).optional().describe("Paths of files to hand on."),
      }),
      describe: () => "Complete the card",
      call: async ({ summary, data = null, artifacts = [] }) => {
        if (this.children.areOutstanding()) return { text: `${UNREAD}\n\n${await this.collect()}`, failed: true };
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

  private fail(): Tool {
    return defineTool({
      name: "fail",
      description:
        "Give up on your card for good. It is not tried again, and the cards that depend on it do not start.",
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
      exclusive: true,
      input: z.strictObject({ question: words }),
      describe: ({ question }) => `Ask: ${firstLine(question)}`,
      call: ({ question }) => receipt(this.conclude({ kind: "blocked", on: "answer", question })),
    });
  }

  private readHandoff(): Tool {
    return defineTool({
      name: "read_handoff",
      description: "Read one of your inputs, or the result of a task that you delegated, in full, a page at a time.",
      input: z.strictObject({
        from: z.string().describe("The key of the card that it came from."),
        offset: z.int().min(0).optional().describe("The character to start at."),
      }),
      describe: ({ from }) => `Read the handoff of ${from}`,
      call: ({ from, offset = 0 }) => {
        const results = this.children.list().filter(({ status }) => hasEnded(status));
        const inputs = [...this.briefing.inputs, ...results.map((child) => ({ ...child, from: child.key }))];
        const input = inputs.findLast((candidate) => candidate.from === from);
        if (input) return pageOf(inputText(input), offset, this.pageCharacters);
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
