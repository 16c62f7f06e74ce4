import type { PlanEntry, SessionUpdate, ToolCallContent, ToolCallUpdate } from "@agentclientprotocol/sdk/unstable";
import { firstLine } from "../../board/words";
import type { MaskStream } from "../../system/masking/mask";
import type { Job } from "../runner";

const LAST_WORDS_CHARACTERS = 2000;
const STATUSES = { pending: "running", in_progress: "running", completed: "done", failed: "failed" } as const;

type Flow = "text" | "thought";

/** Writes what an agent says and does into its run's transcript. */
export class TranscriptRecorder {
  /** The end of the agent's latest message. */
  lastWords = "";
  private speaking = false;
  private flow?: { kind: Flow; masked: MaskStream };
  private readonly open = new Map<string, ToolCallUpdate>();
  private readonly shown = new Map<string, string>();
  private readonly timers = new Map<string, () => void>();

  constructor(private readonly job: Job) {}

  hear(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content.type === "text") this.stream("text", update.content.text);
        break;
      case "agent_thought_chunk":
        if (update.content.type === "text") this.stream("thought", update.content.text);
        break;
      case "tool_call":
      case "tool_call_update":
        this.show(this.whole(update));
        break;
      case "plan":
        this.endFlow();
        this.job.transcript.add("plan", update.entries.map(checklistItem).join("\n"));
        break;
    }
  }

  /** An update, or a request for permission, holds only what is new about its call. */
  whole(update: ToolCallUpdate): ToolCallUpdate {
    const known = this.open.get(update.toolCallId);
    const news = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const _meta = { ...known?._meta, ...update._meta };
    return { ...known, ...Object.fromEntries(news), toolCallId: update.toolCallId, _meta };
  }

  /** A call that outlives its turn would otherwise be shown as running for ever. */
  endTurn(): void {
    this.endFlow();
    this.job.transcript.endTurn();
    this.speaking = false;
    for (const call of [...this.open.values()]) this.show({ ...call, status: "failed" });
  }

  /** A model says a secret a few characters to a message, so no one message shows it. */
  private stream(kind: Flow, text: string): void {
    if (this.flow?.kind !== kind) this.endFlow();
    this.flow ??= { kind, masked: this.job.secrets.mask.stream() };
    this.write(kind, this.flow.masked.push(text));
  }

  private endFlow(): void {
    if (this.flow) this.write(this.flow.kind, this.flow.masked.end());
    this.flow = undefined;
  }

  private write(kind: Flow, text: string): void {
    if (!text) return;
    this.job.transcript.append(kind, text);
    if (kind === "thought") return;
    this.lastWords = ((this.speaking ? this.lastWords : "") + text).slice(-LAST_WORDS_CHARACTERS);
    this.speaking = true;
  }

  private show(call: ToolCallUpdate): void {
    this.endFlow();
    const { toolCallId: id, title, name, rawInput, rawOutput, content } = call;
    const status = STATUSES[call.status ?? "pending"];
    const line = firstLine(title ?? name ?? "A tool");
    const input = textOf(rawInput);
    // A command's output arrives in many updates, each with all of it so far, so it is written once, at the end.
    const news = status === "running" ? line + input : undefined;
    if (news === undefined || news !== this.shown.get(id)) {
      const output = news === undefined ? content?.map(contentText).join("\n") || textOf(rawOutput) : "";
      this.job.transcript.add("tool", line, { id, status, input, output });
    }
    this.speaking = false;
    if (news === undefined) {
      this.timers.get(id)?.();
      if (status === "done") for (const path of pathsWrittenBy(call)) this.job.noteWrite?.(path);
      for (const calls of [this.open, this.shown, this.timers]) calls.delete(id);
    } else {
      if (!this.timers.has(id)) this.timers.set(id, this.job.timeTool());
      this.open.set(id, call);
      this.shown.set(id, news);
    }
  }
}

function pathsWrittenBy({ kind, locations, content }: ToolCallUpdate): string[] {
  const named = kind === "edit" || kind === "delete" || kind === "move" ? (locations ?? []) : [];
  return [...named, ...(content ?? []).filter((each) => each.type === "diff")].map(({ path }) => path);
}

export function contentText(content: ToolCallContent): string {
  if (content.type === "diff") return `${content.path}\n${content.newText}`;
  return content.type === "content" && content.content.type === "text" ? content.content.text : "";
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : value === undefined ? "" : JSON.stringify(value);
}

function checklistItem({ content, status }: PlanEntry): string {
  return `- [${status === "completed" ? "x" : " "}] ${content}`;
}
