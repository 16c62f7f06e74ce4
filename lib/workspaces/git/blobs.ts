import { inMegabytes, SIZES } from "../../board/limits";
import { Refusal } from "../../board/refusal";
import { changedFiles } from "./changed-files";
import type { Range } from "./diff";

/** The contents of a file that changed in this range, before or after. Nothing else in the repository can be read so. */
export async function blobIn(range: Range | undefined, blob: string): Promise<File> {
  const files = range ? await changedFiles(range.git, range.from, range.to) : [];
  if (!range || !files.some(({ blobs }) => blobs.before === blob || blobs.after === blob)) {
    throw new Refusal("wrong_state", "The diff does not have this version of the file now. Open the diff again.");
  }
  const { git } = range;
  if (Number(await git.run(["cat-file", "-s", blob])) > SIZES.diffBytes) {
    throw new Refusal("too_large", `The file is larger than ${inMegabytes(SIZES.diffBytes)}. Read it with git.`);
  }
  return new File([Buffer.from(await git.run(["cat-file", "blob", blob], { encoding: "base64" }), "base64")], blob);
}
