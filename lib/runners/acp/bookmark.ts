import { z } from "zod";
import { readTextIfPresent, withFolder, writePrivateFile } from "../../system/files";
import type { Job } from "../runner";

const bookmarkSchema = z.object({
  sessionId: z.string(),
  feedbackRead: z.number(),
  given: z.array(z.string()),
  chargedUsd: z.number(),
});

/** Where a card's conversation with its program stands. The conversation itself is the program's to keep. */
type Bookmark = z.infer<typeof bookmarkSchema>;

export function findBookmark({ earlier }: Job): Bookmark | undefined {
  for (const { conversation } of earlier) {
    try {
      return bookmarkSchema.parse(JSON.parse(readTextIfPresent(conversation) ?? ""));
    } catch {
      // That run never got as far as a conversation, or was another kind of worker's.
    }
  }
  return undefined;
}

export function saveBookmark({ files }: Job, bookmark: Bookmark): void {
  try {
    writePrivateFile(withFolder(files.conversation), JSON.stringify(bookmark));
  } catch {
    // Without it a later run starts afresh, which is no reason to end this one.
  }
}
