import type { Briefing, Child } from "../board/briefing";
import type { Children, Peers } from "../operations/live-job";
import {
  attachmentsText,
  childrenText,
  failureText,
  messagesText,
  PAGE_CHARACTERS,
  READ_MESSAGES,
} from "./briefing-text";
import type { Delivered } from "./delivered";

export interface Sources {
  briefing: Briefing;
  children: Children;
  peers?: Peers;
  delivered: Delivered;
  /** Its work may lie in files, and not in its summary. */
  canWrite: boolean;
  notice(text: string): void;
}

/** The rest of a page is left for headings, and for the notes on what was cut. */
const NEWS_SHARE = 0.7;

/** What reaches an agent between its turns, other than a person's words: results, messages and attachments. */
export class News {
  /** A model with a small context takes smaller pages. */
  pageCharacters = PAGE_CHARACTERS;
  /** Sees a tool call through a wait. False means that the call had to end first. */
  endure = (wait: Promise<unknown>): Promise<boolean> => wait.then(() => true);
  /** A wait for a message that has outlasted its call, and then what there is to say of it. */
  private lingering?: Promise<string | undefined>;
  private owed?: string;
  private gaveInCall = false;

  constructor(private readonly sources: Sources) {
    this.takeAttachments();
    this.takeFailure();
  }

  /** Whether there is any, or is bound to be. An agent cannot complete until there is not. */
  isOutstanding(): boolean {
    const { children, peers } = this.sources;
    return this.lingering !== undefined || Boolean(peers?.hasUnread()) || children.areOutstanding();
  }

  /** Waits out of the slot for the children. One of them may need a reply, so a message ends the wait, if the policy lets it. */
  async wait(): Promise<void> {
    const { children, peers } = this.sources;
    if (this.lingering) {
      this.owed = await this.lingering;
      this.lingering = undefined;
    } else if (!peers || children.terms.sequential) await children.waitFor();
    else await peers.untilMessage((arrived) => children.waitFor(undefined, arrived));
  }

  /** All that the agent has not had, or empty text. From now on it counts as given. */
  take(): string {
    const parts = [
      this.takeFailure(),
      this.resultsText(this.sources.children.take()),
      this.takeMessages(),
      this.takeAttachments(),
    ];
    if (this.owed) parts.unshift(`# Your wait for a message is over\n\n${this.owed}`);
    this.owed = undefined;
    this.gaveInCall = false;
    return parts.filter(Boolean).join("\n\n");
  }

  /** The same, as the answer to a call. */
  takeInCall(): string {
    const hasMessages = Boolean(this.sources.peers?.hasUnread());
    const text = this.take();
    this.gaveInCall = hasMessages;
    return text;
  }

  /** Whether there are messages that the agent has had no turn to act on. */
  hasFreshMessages(): boolean {
    return this.gaveInCall || Boolean(this.sources.peers?.hasUnread());
  }

  /** Gives what came of a wait for a message, unless the call has to end first: then that is news for the next turn. */
  async awaitMessages(wait: Promise<string | undefined>): Promise<string | undefined> {
    this.lingering = wait;
    if (!(await this.endure(wait))) return undefined;
    this.lingering = undefined;
    return [await wait, this.takeMessages()].filter(Boolean).join("\n\n");
  }

  takeMessages(): string {
    const { peers, notice } = this.sources;
    const messages = peers?.take() ?? [];
    for (const { from, text } of messages) notice(`Message from ${from}: ${text}`);
    const text = messagesText(messages, { room: this.pageCharacters * NEWS_SHARE, howToReadMore: READ_MESSAGES });
    return text && `# Messages from other cards\n\n${text}`;
  }

  resultsText(results: Child[]): string {
    if (results.length === 0) return "";
    const form = { room: this.pageCharacters * NEWS_SHARE, howToReadMore: "Call read_handoff for the rest." };
    return `# Results of the tasks that you delegated\n\n${childrenText(results, form)}`;
  }

  /** An attempt that failed its checks is carried on in the same conversation. */
  private takeFailure(): string {
    const { briefing, delivered } = this.sources;
    const failure = delivered.take([...briefing.attempts.entries()], ([index]) => `attempt ${index}`).at(-1)?.[1];
    const next = failure?.log ? "read_artifact reads that file. Mend the work" : "Mend that";
    return failure ? `# Your result was not accepted\n\n${failureText(failure)}\n\n${next}, then finish again.` : "";
  }

  /** A conversation that is resumed never sees the new briefing, and a file may be the very answer that it asked for. */
  private takeAttachments(): string {
    const { briefing, delivered } = this.sources;
    const text = attachmentsText(delivered.take(briefing.attachments ?? [], ({ path }) => path));
    return text && `# Files newly attached to your card\n\n${text}`;
  }
}
