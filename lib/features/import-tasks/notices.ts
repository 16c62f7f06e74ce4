import { list } from "../../board/words";

/** An import's warnings. Those with one cause are gathered into one, which still names every task. */
export class Notices {
  private readonly causes = new Map<string, string[]>();

  add(sentence: string): void {
    this.causes.set(sentence, []);
  }

  /** Reads as "`cause`: a, b and c." */
  about(name: string, cause: string): void {
    const names = this.causes.get(cause) ?? [];
    names.push(name);
    this.causes.set(cause, names);
  }

  all(): string[] {
    return [...this.causes].map(([cause, names]) => (names.length ? `${cause}: ${list(names, names.length)}.` : cause));
  }
}
