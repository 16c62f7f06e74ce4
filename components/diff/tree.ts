import { groupBy } from "@/lib/board/lists";
import type { ChangedFile } from "./parse";

interface Branch {
  path: string;
  name: string;
  depth: number;
  /** Absent for a folder. */
  file?: ChangedFile;
}

/** Folders and files in reading order. A folder that holds only another shares its row. */
export function intoTree(files: ChangedFile[], prefix = "", depth = 0): Branch[] {
  const entries = groupBy(files, ({ path }) => /^[^/]*\/?/.exec(path.slice(prefix.length))?.[0] ?? "");
  return [...entries].flatMap(([name, held]) => {
    if (!name.endsWith("/")) return held.map((file) => ({ path: file.path, name, depth, file }));
    const path = sharedFolder(held);
    return [{ path, name: path.slice(prefix.length, -1), depth }, ...intoTree(held, path, depth + 1)];
  });
}

function sharedFolder(files: ChangedFile[]): string {
  let folder = files[0]?.path ?? "";
  do folder = folder.replace(/[^/]*\/?$/, "");
  while (!files.every(({ path }) => path.startsWith(folder)));
  return folder;
}
