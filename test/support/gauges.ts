export const MB = 2 ** 20;
export const GB = 2 ** 30;

/** A machine with room for anything, until a test says otherwise. */
export class FakeGauges {
  ram = { total: 10_000 * GB, available: 10_000 * GB };
  space = { total: 10_000 * GB, available: 10_000 * GB };
  worktreeBytes = MB;
  /** How often it has been asked about its memory. */
  readings = 0;

  memory() {
    this.readings++;
    return { ...this.ram };
  }

  disk() {
    return { ...this.space };
  }

  async sizeOf() {
    return this.worktreeBytes;
  }
}
