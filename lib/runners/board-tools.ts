import { z } from "zod";
import type { Briefing } from "../board/briefing";
import { objectionToHandoff } from "../board/handoff";
import type { Outcome } from "../board/run";
import { firstLine, noSuch } from "../board/words";
import { Signal } from "../system/signal";
import { inputText, PAGE_CHARACTERS, pageOf } from "./briefing-text";
import { defineTool, type Tool } from "./tool";

const words = z.string("must be text").trim().min(1, "must not be empty");

/** The tools that every agent has, whatever its profile, and what it has said through them. */
export class BoardTools {
  /** Set by the first call of `complete`, `fail` or `ask`. */
  outcome?: Outcome;
  /** A model with a small context takes smaller pages. */
  pageCharacters = PAGE_CHARACTERS;
  readonly concluded = new Signal();
  private defined?: Tool[];

  constructor(
    private readonly briefing: Briefing,
    private readonly keepArtifacts: (paths: string[]) => Promise<string[]>,
  ) {}

  get tools(): Tool[] {
    this.defined ??= [this.complete(), this.fail(), this.ask(), this.readHandoff()];
    return this.defined;
  }

  private conclude(outcome: Outcome): string {
    if (this.outcome) throw new Error("You have already concluded this card. End your turn now.");
    this.outcome = outcome;
    this.concluded.emit();
    return "Recorded. End your turn now.";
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
        const objection = objectionToHandoff({ summary, data, artifacts });
        if (objection) throw new Error(`The handoff ${objection}`);
        const kept = this.outcome ? [] : await this.keepArtifacts(artifacts);
        return this.conclude({ kind: "handed_off", handoff: { summary, data, artifacts: kept } });
      },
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
      call: ({ reason }) => this.conclude({ kind: "failed", error: reason, final: true }),
    });
  }

  private ask(): Tool {
    return defineTool({
      name: "ask",
      description: "Ask a person something that you cannot go on without. Your card waits, perhaps for hours.",
      exclusive: true,
      input: z.strictObject({ question: words }),
      describe: ({ question }) => `Ask: ${firstLine(question)}`,
      call: ({ question }) => this.conclude({ kind: "blocked", on: "answer", question }),
    });
  }

  private readHandoff(): Tool {
    return defineTool({
      name: "read_handoff",
      description: "Read one of your inputs in full, a page at a time.",
      input: z.strictObject({
        from: z.string().describe("The key of the card that it came from."),
        offset: z.int().min(0).optional().describe("The character to start at."),
      }),
      describe: ({ from }) => `Read the handoff of ${from}`,
      call: ({ from, offset = 0 }) => {
        const { inputs } = this.briefing;
        const input = inputs.find((candidate) => candidate.from === from);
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
