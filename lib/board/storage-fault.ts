/** The database or its disk failed, through no fault of the request. The message names the cause and the fix. */
export class StorageFault extends Error {
  constructor(
    readonly kind: "damaged" | "full" | "locked" | "unwritable",
    message: string,
    cause: unknown,
  ) {
    super(message, { cause });
  }
}
