import { readFile, rename, writeFile } from "node:fs/promises";
import type {
  LanguageModelV3ReasoningPart,
  LanguageModelV3TextPart,
  LanguageModelV3ToolCallPart,
} from "@ai-sdk/provider";
import { withFolder } from "../../system/files";
import type { RunFiles } from "../../system/home";
import type { ToolResult } from "../tool";

export type ToolCall = LanguageModelV3ToolCallPart;
export type Part = LanguageModelV3TextPart | LanguageModelV3ReasoningPart | ToolCall;

/** What a model said, with what came of the tools that it called. */
export interface Turn {
  kind: "turn";
  /** endpoint/model */
  model: string;
  parts: Part[];
  /** By the id of the call. One is missing if the run ended before the call did. */
  results: Record<string, ToolResult>;
  /** Something that came before it has changed since, so a signature on its reasoning no longer holds. */
  outdated?: true;
}

/** Something that the model is told between its turns. */
export interface Note {
  kind: "note";
  text: string;
}

/** An attempt's conversation, in no provider's format. It is saved as it grows, so that a later run can carry on. */
export interface Conversation {
  briefing: string;
  steps: (Turn | Note)[];
  /** Counts the turns that have been dropped from `steps` too. */
  turns: number;
  /** How much of the card's feedback the model has been given. */
  feedbackRead: number;
  /** Marks of the results, messages and attachments that it has been given. */
  given?: string[];
  /** A hash of the system prompt and the tools that its turns were taken under. */
  preamble?: string;
}

export function callsIn({ parts }: Pick<Turn, "parts">): ToolCall[] {
  return parts.filter((part) => part.type === "tool-call");
}

/** Less any thinking that a server with no parser for it has left at the start. */
export function textIn({ parts }: Pick<Turn, "parts">): string {
  return parts
    .map((part) => (part.type === "text" ? part.text : ""))
    .join("")
    .replace(/^\s*<think>[\s\S]*?(<\/think>|$)/, "")
    .trim();
}

/** All that a model is to read of it, less the calls and the reasoning. */
export function wordsIn({ briefing, steps }: Conversation): string {
  const said = steps.flatMap((step) =>
    step.kind === "note" ? step.text : [textIn(step), ...Object.values(step.results).map(({ text }) => text)],
  );
  return [briefing, ...said].join("\n");
}

export function markOutdated({ steps }: Conversation): void {
  for (const step of steps) if (step.kind === "turn") step.outdated = true;
}

/** In bytes, of which a token takes much the same number in any script. */
export function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

export async function saveConversation(conversation: Conversation, { conversation: file }: RunFiles): Promise<void> {
  await writeFile(withFolder(`${file}.tmp`), JSON.stringify(conversation));
  await rename(`${file}.tmp`, file);
}

/** The newest that was saved whole. A run that was stopped early saved none, and one of another kind saved its own. */
export async function loadConversation(earlier: RunFiles[]): Promise<Conversation | undefined> {
  for (const files of earlier) {
    const saved = await readFile(files.conversation, "utf8")
      .then((text): Partial<Conversation> => JSON.parse(text))
      .catch(() => undefined);
    if (saved?.steps) return saved as Conversation;
  }
  return undefined;
}
