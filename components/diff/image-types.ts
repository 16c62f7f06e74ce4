import type { ChangedFile } from "./parse";

const BINARY_TYPES = new Map([
  ["apng", "image/apng"],
  ["avif", "image/avif"],
  ["bmp", "image/bmp"],
  ["gif", "image/gif"],
  ["ico", "image/x-icon"],
  ["jpeg", "image/jpeg"],
  ["jpg", "image/jpeg"],
  ["png", "image/png"],
  ["webp", "image/webp"],
]);

/** A text file with the name of a picture, such as a pointer of Git LFS, is shown as the text that it is. */
export function imageTypeOf({ path, binary, link }: ChangedFile): string | undefined {
  if (link) return undefined;
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  if (extension === "svg") return "image/svg+xml";
  return binary ? BINARY_TYPES.get(extension) : undefined;
}
