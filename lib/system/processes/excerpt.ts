/** Keeps the start and the end of a text of any length, and says how much lay between. */
export class Excerpt {
  private head = "";
  private tail = "";
  private length = 0;

  constructor(
    private readonly headLength: number,
    private readonly tailLength: number,
  ) {}

  add(text: string): void {
    const room = this.headLength - this.head.length;
    this.length += text.length;
    this.head += text.slice(0, room);
    this.tail += text.slice(room);
    if (this.tail.length > 2 * this.tailLength) this.tail = this.tail.slice(-this.tailLength);
  }

  toString(): string {
    const tail = this.tail.slice(-this.tailLength);
    const missing = this.length - this.head.length - tail.length;
    const gap = missing > 0 ? `\n[${missing.toLocaleString("en")} characters left out]\n` : "";
    return this.head + gap + tail;
  }
}
