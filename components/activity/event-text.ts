import {
  Archive,
  ArchiveRestore,
  Banknote,
  Check,
  Clock,
  Eraser,
  Flag,
  FlagOff,
  FlaskConical,
  GitBranch,
  GitFork,
  GitMerge,
  GitPullRequestArrow,
  History,
  Layers,
  Link2,
  type LucideIcon,
  MessageSquare,
  Monitor,
  Paperclip,
  PencilLine,
  Play,
  Plus,
  RotateCcw,
  Send,
  ShieldCheck,
  ShieldX,
  Undo2,
  Wrench,
} from "lucide-react";
import { tellOfPullRequest } from "@/components/pull-request/news";
import { labelsOf } from "@/components/status/flags";
import { type AnyStatus, LOOKS, type Look } from "@/components/status/looks";
import type { Tone } from "@/components/ui/tone";
import type { Event } from "@/lib/board/event";
import type { FlagKind } from "@/lib/board/flag";
import type { Verification } from "@/lib/board/verification";
import { count } from "@/lib/board/words";

/** What is said of an event's card, phase or swarm. */
type EventText = Omit<Look, "label"> & { words: string };

type Teller = (data: Event["data"], actor: Event["actor"]) => EventText;

const plain = (icon: LucideIcon, words: string, tone: Tone = "neutral"): EventText => ({ words, icon, tone });
const like = (status: AnyStatus, words: string): EventText => ({ ...LOOKS[status], words });

const RESUMPTIONS: Record<string, string> = {
  check: "is checked again",
  review: "is being reviewed",
  merge: "is merging",
};
const TESTS: Record<Verification["kind"], string> = {
  owns: "the test of its files",
  protect: "the test of the protected files",
  output: "the test of its data",
  check: "its check",
  review: "review",
  merged: "its check after merging",
};
const SETTLINGS: Record<string, EventText> = {
  done: like("done", "is done"),
  failed: like("failed", "failed"),
  stopped: like("stopped", "stopped short"),
  cancelled: like("cancelled", "has stopped"),
};

const REHEARSALS: Record<string, EventText> = {
  passed: plain(FlaskConical, "passed its rehearsal", "green"),
  held: plain(Wrench, "failed its rehearsal, and is held", "amber"),
};

const kindsIn = (flags: unknown) => labelsOf(flags as FlagKind[]).toLowerCase();

/** The events that may tell of trouble, which a person would want to hear of first. */
const TROUBLES = {
  "card.attempt_failed": ({ attempt }) => plain(RotateCcw, `failed attempt ${attempt}, and will try again`, "red"),
  "card.failed": ({ role }) => (role === "candidate" ? like("out", "is out") : like("failed", "failed")),
  "card.blocked": () => like("blocked", "needs a person"),
  "card.deferred": () => plain(Clock, "was put off", "amber"),
  "card.interrupted": () => plain(RotateCcw, "was interrupted", "amber"),
  "card.conflicted": () => plain(GitMerge, "was sent back to resolve a conflict", "amber"),
  "card.changes_requested": () => plain(Undo2, "was sent back for changes", "amber"),
  "card.reopened": () => plain(Undo2, "was reopened for changes", "amber"),
  "card.flagged": ({ flags }) =>
    kindsIn(flags) ? plain(Flag, `was flagged: ${kindsIn(flags)}`, "amber") : plain(FlagOff, "had a flag lifted"),
  "swarm.rehearsed": ({ status }) => REHEARSALS[String(status)] ?? plain(Play, "went on without passing a rehearsal"),
  "swarm.checked": ({ broken }) =>
    Array.isArray(broken) && broken.length > 0
      ? plain(ShieldX, `failed ${count(broken.length, "check")} on its branch`, "red")
      : plain(ShieldCheck, "has had its branch checked", "green"),
  "swarm.pull_request": tellOfPullRequest,
  "message.refused": () => plain(Send, "was refused a message", "amber"),
} satisfies Partial<Record<Event["type"], Teller>>;

const TELLERS: Partial<Record<Event["type"], Teller>> = {
  ...TROUBLES,
  "swarm.created": ({ cards }) => plain(Plus, `was created with ${count(Number(cards), "card")}`),
  "swarm.started": () => plain(Play, "started"),
  "swarm.rehearsing": () => plain(FlaskConical, "began a rehearsal of its setup and checks"),
  "swarm.checking": () => plain(FlaskConical, "began to check its branch"),
  "swarm.paused": () => like("paused", "was paused"),
  "swarm.resumed": () => plain(Play, "was resumed"),
  "swarm.cancelled": () => like("cancelled", "was cancelled"),
  "swarm.settled": ({ status, standing = status }) =>
    SETTLINGS[String(standing)] ?? like("needs_you", "can go no further without a person"),
  "swarm.funded": () => plain(Banknote, "was given a new budget"),
  "swarm.merged": ({ into, pushed }) => plain(GitMerge, `was ${pushed ? "pushed to" : "merged into"} ${into}`, "green"),
  "swarm.rebuilding": () => plain(GitBranch, "began to rebuild its branch"),
  "swarm.rebuilt": ({ kept }) => plain(GitBranch, kept ? "has had its branch rebuilt" : "kept its branch as it was"),
  "swarm.chained": ({ keys }) => plain(GitBranch, `began from the work of ${[keys].flat().join(", ")}`),
  "swarm.updated": ({ from, commits, clean }) => {
    const news = `${count(Number(commits), "commit")} of ${from}`;
    return plain(GitPullRequestArrow, clean ? `took in ${news}` : `was given a card to bring in ${news}`);
  },
  "swarm.adopted_config": () => plain(History, "took up changes to the config"),
  "swarm.edited": () => plain(PencilLine, "was edited"),
  "swarm.shelved": () => plain(Archive, "was shelved"),
  "swarm.unshelved": () => plain(ArchiveRestore, "was brought back"),
  "swarm.pruned": ({ what }) => plain(Eraser, `had its ${what} pruned`),
  "phase.approved": () => plain(Check, "was approved", "green"),
  "phase.opened": () => plain(Layers, "opened"),
  "card.created": () => plain(Plus, "was added"),
  "card.linked": ({ after }) => plain(Link2, `now waits for ${after}`),
  "card.unlinked": ({ after }) => plain(Link2, `no longer waits for ${after}`),
  "card.started": ({ step }) => like("running", RESUMPTIONS[String(step)] ?? "started"),
  "run.claimed": ({ machine }) => plain(Monitor, `went to ${machine}`),
  "card.delegated": ({ tasks, of }) =>
    plain(GitFork, `${of ? "fanned out into" : "delegated"} ${count(Number(tasks), String(of ?? "task"))}`),
  "card.chosen": () => like("winner", "was chosen as the winner"),
  "card.withdrawn": () => plain(Undo2, "gave up its place"),
  "card.verified": ({ kind, passed }) => {
    const test = TESTS[kind as Verification["kind"]];
    return passed ? plain(ShieldCheck, `passed ${test}`, "green") : plain(ShieldX, `did not pass ${test}`, "red");
  },
  "card.accepted": ({ flags }) => plain(Check, `was accepted: ${kindsIn(flags)}`, "green"),
  "card.in_review": () => like("review", "awaits review"),
  "card.done": ({ marked, role }) =>
    role === "candidate"
      ? like("finalist", "passed, and may be chosen")
      : like("done", marked ? "was marked done" : "is done"),
  "card.answered": () => plain(MessageSquare, "was answered"),
  "card.permitted": ({ allowed }) => plain(Check, `was ${allowed ? "given" : "denied"} a permission`),
  "card.funded": () => plain(Banknote, "was given a new budget"),
  "card.steered": () => plain(MessageSquare, "was steered"),
  "card.commented": () => plain(MessageSquare, "has a new comment"),
  "card.attached": ({ name }) => plain(Paperclip, `was given ${name}`),
  "card.retried": () => plain(RotateCcw, "was retried"),
  "card.cancelled": ({ surplus, role }) =>
    role === "runner_up"
      ? like(role, "was not chosen")
      : like("cancelled", surplus ? "is no longer needed" : "was cancelled"),
  "card.dropped": () => like("dropped", "was dropped"),
  "card.restored": () => plain(Undo2, "was brought back"),
  "message.sent": ({ to }) => plain(Send, `wrote to ${to}`, "violet"),
  "note.added": () => plain(PencilLine, "added to the shared notes", "violet"),
};

export const TOLD_TYPES = Object.keys(TELLERS) as Event["type"][];
export const TROUBLE_TYPES = Object.keys(TROUBLES) as Event["type"][];

export function eventTextOf({ type, data, actor }: Event): EventText | undefined {
  return TELLERS[type]?.(data, actor);
}

/** A rehearsal that passes and one that fails are events of one type. */
export function isTrouble(event: Event): boolean {
  const tone = eventTextOf(event)?.tone;
  return tone === "amber" || tone === "red";
}
