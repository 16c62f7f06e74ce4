import { realpathSync, statSync } from "node:fs";
import { isInside } from "../system/files";

/** What a confined process may do with a path and everything below it, unless a deeper layer says otherwise. */
export interface Layer {
  path: string;
  access: "write" | "read" | "hidden";
  /** The folder that stands in its place, where the system can mount one. Its own path is then taken as it is. */
  source?: string;
}

export interface PlacedLayer extends Layer {
  isDirectory: boolean;
}

/** With no layer, everything can be read and nothing written. */
const GROUND: Layer = { path: "/", access: "read" };

/**
 * Gives the layers that change something, by their real paths and from the top down. Of two for one path, the later
 * counts. One for a device, or for a path that does not exist, is dropped.
 */
export function place(layers: Layer[]): PlacedLayer[] {
  const byPath = new Map<string, PlacedLayer>();
  for (const layer of layers) {
    const found = layer.source ? { path: layer.path, isDirectory: true } : find(layer.path);
    if (found) byPath.set(found.path, { ...layer, ...found });
  }
  const placed: PlacedLayer[] = [];
  for (const layer of [...byPath.values()].sort((one, other) => one.path.length - other.path.length)) {
    const above = layerOf(layer.path, placed);
    const isCovered = above.source !== undefined || above.access === "hidden";
    const isNeedless = layer.access === "hidden" ? isCovered : !isCovered && above.access === layer.access;
    if (layer.source || !isNeedless) placed.push(layer);
  }
  return placed;
}

/** Finds the layer that applies to a real path. */
export function layerOf(path: string, placed: Layer[]): Layer {
  return placed.findLast((layer) => isInside(layer.path, path)) ?? GROUND;
}

export function all(access: Layer["access"], paths: string[]): Layer[] {
  return paths.map((path) => ({ path, access }));
}

/** These calls are many, and only reach the system's cache. Through the thread pool they cost several times as much. */
function find(path: string): Pick<PlacedLayer, "path" | "isDirectory"> | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    // People link a history to /dev/null, or name that as a config, and it must go on working.
    if (!stats || stats.isCharacterDevice()) return undefined;
    return { path: realpathSync.native(path), isDirectory: stats.isDirectory() };
  } catch {
    // If Muster cannot reach a path, a confined process cannot either.
    return undefined;
  }
}
