const PIECE_BYTES = 256 * 1024;

/** An operation's output as another thread gives it: JSON, or else the content of a file with this name. */
export class ThreadOutput {
  constructor(
    readonly bytes: Uint8Array<ArrayBuffer>,
    readonly fileName?: string,
  ) {}

  /** This copies or parses all of it, so an answer is sent from `pieces` instead. */
  value(): unknown {
    const { bytes, fileName } = this;
    return fileName === undefined ? JSON.parse(new TextDecoder().decode(bytes)) : new File([bytes], fileName);
  }

  *pieces(): Generator<Uint8Array, undefined> {
    for (let start = 0; start < this.bytes.length; start += PIECE_BYTES)
      yield this.bytes.subarray(start, start + PIECE_BYTES);
  }
}
