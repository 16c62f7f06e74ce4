import { groupBy } from "../../board/lists";
import type { Revision } from "../../workspaces/git/commits";
import { type Entry, type Finding, type MergeResult, Ticket } from "./ticket";

/** A parent or a person may commit to the target during a merge. */
const MERGE_TRIES = 5;

/** An entry in a batch, with the commit that has its work and that of those before it. */
interface Member {
  ticket: Ticket;
  revision: Revision;
}

/**
 * Merges the candidates that wait for one branch. It puts them on top of each other, checks the last commit, and only then
 * moves the branch. If a check fails it tries half as many, until one alone is to blame.
 */
export class MergeQueue {
  private waiting: Ticket[] = [];
  /** The members of a batch that failed, among which is the cause. */
  private suspects: Ticket[] = [];
  private isServing = false;

  constructor(private readonly onIdle: () => void = () => {}) {}

  /** Rejects with whatever the entry throws, or once it is stopped. */
  merge(entry: Entry): Promise<MergeResult> {
    const ticket = new Ticket(entry);
    this.waiting.push(ticket);
    if (!this.isServing) void this.serve();
    return ticket.result;
  }

  private async serve(): Promise<void> {
    this.isServing = true;
    for (let next = this.nextBatch(); next.length > 0; next = this.nextBatch()) await this.tryBatch(next);
    this.isServing = false;
    this.onIdle();
  }

  private nextBatch(): Ticket[] {
    this.waiting = this.waiting.filter((ticket) => ticket.isWaiting);
    this.suspects = this.suspects.filter((ticket) => ticket.isWaiting);
    return this.suspects.length > 0 ? this.suspects.slice(0, Math.ceil(this.suspects.length / 2)) : [...this.waiting];
  }

  private async tryBatch(tickets: Ticket[]): Promise<void> {
    const tip = await tickets[0]?.ask((entry) => entry.tip());
    if (!tip) return;
    const members = await stack(tickets, tip);
    const [first, last] = [members[0], members.at(-1)];
    if (!first || !last) return;
    const findings = await check(members, last.revision);
    // What was checked includes the work of any that has left meanwhile.
    if (!members.every(({ ticket }) => ticket.isWaiting)) return;
    const failure = [...findings.values()].find(({ report }) => report.error);
    if (!failure) return land(members, tip, findings);
    this.suspects = members.length > 1 ? members.map(({ ticket }) => ticket) : [];
    if (members.length === 1) first.ticket.end({ kind: "failed", findings: [failure] });
  }
}

/** One that cannot go on top of the others waits for a later batch, since they may yet fail. */
async function stack(tickets: Ticket[], tip: Revision): Promise<Member[]> {
  const members: Member[] = [];
  for (const ticket of tickets) {
    const { rivalry } = ticket.entry;
    if (rivalry && members.some((member) => member.ticket.entry.rivalry === rivalry)) continue;
    const stacked = await ticket.ask((entry) => entry.applyOnto(members.at(-1)?.revision ?? tip));
    if (stacked && !Array.isArray(stacked)) members.push({ ticket, revision: stacked });
    else if (stacked && members.length === 0) ticket.end({ kind: "conflicted", files: stacked });
  }
  return members;
}

/** Runs each distinct check once, all at the same time. Gives the findings by the checks' keys. */
async function check(members: Member[], top: Revision): Promise<Map<string, Finding>> {
  const findings = new Map<string, Finding>();
  const batch = members.map(({ ticket }) => ticket.entry.id);
  const wanted = members.flatMap(({ ticket }) => ticket.entry.checks.map((check) => ({ ticket, check })));
  await Promise.all(
    [...groupBy(wanted, ({ check }) => check.key)].map(async ([key, sharers]) => {
      const last = sharers.at(-1);
      if (!last || sharers.some(({ check }) => check.passedOn === top.tree)) return;
      const finding = await last.ticket.ask(() => last.check.run(top.commit, batch));
      if (finding) findings.set(key, finding);
    }),
  );
  return findings;
}

/** Once the branch is moving, a stop comes too late for any of them. */
async function land(members: Member[], tip: Revision, findings: Map<string, Finding>): Promise<void> {
  await Promise.all(members.map(({ ticket, revision }) => ticket.ask((entry) => entry.record(revision.commit))));
  const tickets = members.map(({ ticket }) => ticket);
  if (!tickets.every((ticket) => ticket.isWaiting)) return;
  const releases = tickets.map((ticket) => ticket.hold());
  const top = members.at(-1)?.revision ?? tip;
  const moved = await tickets[0]?.ask((entry) => entry.advance(tip.commit, top.commit));
  for (const ticket of tickets) {
    if (moved)
      ticket.end({ kind: "merged", findings: ticket.entry.checks.flatMap(({ key }) => findings.get(key) ?? []) });
    else if (moved === false && ++ticket.misses >= MERGE_TRIES) ticket.end({ kind: "outrun" });
  }
  for (const release of releases) release();
}
