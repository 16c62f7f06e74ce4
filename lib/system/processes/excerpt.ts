/** Keeps the start and the end of a text of any length, and says how much lay between. */
export class Excerpt {
  private head = "";
  /** The tail is kept in the pieces that it came in. Cutting one long string again and again would make much garbage. */
  private readonly tail: string[] = [];
  private tailSize = 0;
  private length = 0;

  constructor(
    private readonly headLength: number,
    private readonly tailLength: number,
  ) {}

  add(text: string): void {
    const room = this.headLength - this.head.length;
    const rest = text.slice(room);
    this.length += text.length;
    this.head += text.slice(0, room);
    if (rest) this.tail.push(rest);
    this.tailSize += rest.length;
    while (this.tailSize - (this.tail[0]?.length ?? 0) > this.tailLength)
      this.tailSize -= this.tail.shift()?.length ?? 0;
  }

  toString(): string {
    const tail = this.tail.join("").slice(-this.tailLength);
    const missing = this.length - this.head.length - tail.length;
    const gap = missing > 0 ? `\n[${missing.toLocaleString("en")} characters left out]\n` : "";
    return this.head + gap + tail;
  }
}
