import { createLogUpdate } from "log-update";
import prettyMs from "pretty-ms";
import type { Event } from "../../board/event";
import { ROLES, type Role } from "../../board/fan-out";
import { FLAGS, type FlagKind, holdsMerge } from "../../board/flag";
import { CARD_STATUSES, type CardStatus } from "../../board/transitions";
import { capitalize, count } from "../../board/words";
import { hasLost, shapeOf } from "../../contract/fan-out";
import { flagNames, flagsIn, SWARM_STAGES, stageOfSwarm } from "../../contract/progress";
import type { Status } from "../../contract/status";
import type { StreamMessage } from "../../contract/stream";
import type { CardView, PhaseView, SwarmResult } from "../../contract/views";
import { clip, pad, widest, widthOfKeys } from "../columns";
import { mark, oneLine, paint } from "../terminal";
import type { TimeLeft } from "./time-left";

interface Row {
  key: string;
  phase: string;
  status: CardStatus;
  since: number;
  line: string;
  /** The kinds of its flags that hold the merge. */
  flags: FlagKind[];
  role?: Role | null;
  /** Set if it fans out, and so holds no worker. */
  shape?: string;
}

interface Tally {
  phase: PhaseView;
  total: number;
  done: number;
  failed: number;
  running: number;
}

const out = process.stderr;
const REDRAW_MS = 150;
const BAR_WIDTH = 24;
const MOST_PHASES = 8;
const LINES: Partial<Record<Event["type"], string>> = {
  "card.submitted": "Checking",
  "card.in_review": "It awaits a person's review.",
  "card.changes_requested": "Its review sent it back.",
  "card.conflicted": "It goes back to its agent with a conflict.",
};

/** A bar for each phase and a line for each card at work or in trouble, redrawn in place. */
export class LiveProgress {
  private readonly draw = createLogUpdate(out);
  private readonly timer = setInterval(() => this.draw(this.lines().join("\n")), REDRAW_MS);
  private readonly rows: Map<string, Row>;
  private readonly approved = new Set<unknown>();
  private note = "";
  private trouble = "";
  private stage: { text: string; since: number } | undefined;

  constructor(
    private readonly swarm: SwarmResult,
    private readonly hint: string,
    private readonly timeLeft: TimeLeft,
  ) {
    this.rows = new Map(swarm.cards.map((card) => [card.id, rowOf(card)]));
    if (swarm.status === "paused") this.note = "paused";
    const text = stageOfSwarm(swarm);
    this.stage = text ? { text, since: Date.now() } : undefined;
  }

  hear(message: StreamMessage): void {
    if (message.kind === "event") this.apply(message.event);
    else if (message.kind === "status") this.trouble = troubleIn(message.status);
    else this.update(message.activity.cardId, { line: message.activity.text });
  }

  end(): void {
    clearInterval(this.timer);
    this.timeLeft.end();
    this.draw.clear();
    this.draw.done();
  }

  private apply({ type, cardId, at, data }: Event): void {
    if (type === "swarm.paused") this.note = "paused";
    if (type === "swarm.resumed") this.note = "";
    if (type === "swarm.cancelled") this.note = "cancelling…";
    if (type === "phase.approved") this.approved.add(data.phaseId);
    if (type === "swarm.rehearsing") this.stage = { text: SWARM_STAGES.rehearsal, since: at };
    if (type === "swarm.checking") this.stage = { text: SWARM_STAGES.finalCheck, since: at };
    if (type === "swarm.rehearsed" || type === "swarm.checked") this.stage = undefined;
    if (type === "card.flagged" || type === "card.accepted") {
      const kinds = type === "card.flagged" ? flagsIn(data) : [];
      const flags = kinds.filter((kind) => FLAGS[kind].holdsMerge);
      // A flaky check or a stray file leaves the graver flags as they were.
      if (cardId !== null && flags.length === kinds.length) this.update(cardId, { flags });
      return;
    }
    if (type === "card.delegated" && cardId !== null && data.of)
      this.update(cardId, { shape: this.rows.get(cardId)?.shape || count(Number(data.tasks), String(data.of)) });
    const status = CARD_STATUSES.find((known) => known === data.status);
    if (cardId === null || !status) return;
    const line = String(data.error ?? data.reason ?? data.question ?? LINES[type] ?? "");
    if (!this.rows.has(cardId))
      this.rows.set(cardId, { key: String(data.key), phase: String(data.phase), status, since: at, line, flags: [] });
    this.update(cardId, { status, since: at, line, role: ROLES.find((known) => known === data.role) });
  }

  private update(cardId: string, changes: Partial<Row>): void {
    Object.assign(this.rows.get(cardId) ?? {}, changes);
  }

  private lines(): string[] {
    // A candidate that has lost is no trouble, and no work that is still to come.
    const rows = [...this.rows.values()].filter((row) => !hasLost(row));
    const running = rows.filter(({ status }) => status === "running");
    const workers = `${running.filter(({ shape }) => !shape).length} of ${count(this.swarm.workers.limit, "worker")}`;
    const state = [
      since(this.swarm.createdAt),
      !this.note && !this.stage && this.timeLeft.text(),
      workers,
      this.note || this.hint,
      this.trouble,
    ]
      .filter(Boolean)
      .join(" · ");
    const head = [
      `${paint("bold", oneLine(this.swarm.title), out)}  ${paint("dim", state, out)}`,
      "",
      ...this.bars(rows),
      "",
      ...(this.stage
        ? [`  ${mark("running", out)} ${capitalize(this.stage.text)}  ${paint("dim", since(this.stage.since), out)}`]
        : []),
    ];
    const notable = [
      ...running,
      ...rows.filter(isFlagged),
      ...rows.filter(({ status, line }) => status !== "running" && status !== "done" && line),
    ];
    const shown = notable.slice(0, Math.max(1, (out.rows || 24) - head.length - 2));
    const keyWidth = widthOfKeys(shown);
    const rest = notable.length > shown.length ? [`  and ${notable.length - shown.length} more`] : [];
    return [...head, ...shown.map((row) => cardLine(row, keyWidth)), ...rest];
  }

  private bars(rows: Row[]): string[] {
    const tallies = new Map(
      this.swarm.phases.map((phase): [string, Tally] => [
        phase.name,
        { phase, total: 0, done: 0, failed: 0, running: 0 },
      ]),
    );
    for (const { phase, status } of rows) {
      const tally = tallies.get(phase);
      if (tally) tally.total++;
      if (tally && (status === "done" || status === "failed" || status === "running")) tally[status]++;
    }
    const all = [...tallies.values()];
    const current = all.findLastIndex(({ done, failed, running }) => done + failed + running > 0);
    const first = Math.max(0, Math.min(current - MOST_PHASES / 2, all.length - MOST_PHASES));
    const shown = all.slice(first, first + MOST_PHASES);
    const nameWidth = widest(
      shown.map(({ phase }) => phase.name),
      24,
    );
    return shown.map((tally) => {
      const { phase, total, done, failed } = tally;
      const gated = phase.gate === "closed" && !this.approved.has(phase.id);
      const notes = [
        failed > 0 && `${failed} failed`,
        phase.mode === "sequential" && "in order",
        gated && "needs approval",
      ];
      const note = paint("dim", notes.filter(Boolean).join(" · "), out);
      return `  ${cell(phase.name, nameWidth)}  ${bar(tally)}  ${`${done}/${total}`.padEnd(5)}  ${note}`;
    });
  }
}

function troubleIn({ dispatcherError, shortOf }: Status): string {
  return dispatcherError ?? (shortOf ? `cards held for ${shortOf}` : "");
}

function isFlagged({ status, flags, role }: Row): boolean {
  return status === "done" && role !== "candidate" && flags.length > 0;
}

function rowOf(card: CardView): Row {
  const { key, phase, status, startedAt, activity, error, waitingOn } = card;
  const flags = card.flags.filter(holdsMerge).map(({ kind }) => kind);
  const line = status === "blocked" || status === "review" ? waitingOn?.text : (activity ?? error);
  return {
    key,
    phase,
    status,
    since: startedAt ?? Date.now(),
    line: line ?? "",
    flags,
    role: card.role,
    shape: shapeOf(card),
  };
}

function bar({ total, done, failed, running }: Tally): string {
  const width = (cards: number) => Math.ceil((BAR_WIDTH * cards) / total);
  const [green, red, blue] = [width(done), width(done + failed), width(done + failed + running)];
  return [
    paint("green", "━".repeat(green), out),
    paint("red", "━".repeat(red - green), out),
    paint("blue", "━".repeat(blue - red), out),
    paint("dim", "─".repeat(BAR_WIDTH - blue), out),
  ].join("");
}

function cardLine(row: Row, keyWidth: number): string {
  const { key, since: start } = row;
  const [status, line] = isFlagged(row)
    ? (["flagged", `Flagged: ${flagNames(row.flags)}`] as const)
    : [row.status, (row.status === "running" && row.shape) || row.line];
  const time = (status === "running" ? since(start) : "").padStart(7);
  const text = clip(oneLine(line), Math.max(10, (out.columns || 80) - keyWidth - 17));
  return `  ${mark(status, out)} ${cell(key, keyWidth)} ${paint("dim", `${time}  ${text}`, out)}`;
}

function cell(text: string, width: number): string {
  return pad(clip(text, width), width);
}

function since(start: number): string {
  return prettyMs(Math.max(1000, Date.now() - start), { secondsDecimalDigits: 0, unitCount: 2 });
}
