import { readdirSync } from "node:fs";
import { hasCode } from "../../system/files";

/** As deep as apps/web/.env. Every run looks, and a workspace may be a whole home directory. */
export const LEVELS = 3;
export const MOST_FOLDERS = 200;
const NOT_ENTERED = /^(node_modules|vendor|target|\.?venv|__pycache__|\.(git|cache|next))$/;

/**
 * The files at or near the top of each of these paths, where people keep their credentials. It follows no link below
 * them. These calls only reach the system's cache, and would cost more through the thread pool.
 */
export function nearbyFiles(roots: string[]): string[] {
  const files: string[] = [];
  const folders = roots.map((path) => ({ path, level: 1 }));
  for (const { path, level } of folders) {
    try {
      for (const entry of readdirSync(path, { withFileTypes: true })) {
        const hasRoom = level < LEVELS && folders.length < roots.length + MOST_FOLDERS;
        if (!entry.isDirectory()) files.push(`${path}/${entry.name}`);
        else if (hasRoom && !NOT_ENTERED.test(entry.name))
          folders.push({ path: `${path}/${entry.name}`, level: level + 1 });
      }
    } catch (error) {
      if (hasCode(error, "ENOTDIR")) files.push(path);
    }
  }
  return files;
}
