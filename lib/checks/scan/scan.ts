import { list } from "../../board/words";
import { MASKED } from "../../system/masking/mask";
import type { Git } from "../../workspaces/git/git";
import { notAlreadyIn } from "./already-there";
import { credentialsIn } from "./rules";
import { type Finding, search } from "./search";
import { inventoryOf } from "./strays";

const MOST_NAMED = 10;

interface ScanFlag {
  kind: "secret" | "stray";
  text: string;
}

/** What a change adds that is seldom meant to be committed. No text holds a credential. */
export async function scanChange(git: Git, from: string, to: string): Promise<ScanFlag[]> {
  const { strays, tooLarge } = await inventoryOf(git, from, to);
  const [strayPaths, largePaths] = [pathsOf(strays), pathsOf(tooLarge)];
  // Strays are searched by themselves, so that they cannot use up the room that the work needs.
  const inWork = await search(git, from, to, { except: [...largePaths, ...strayPaths] });
  const inStrays = await search(git, from, to, { only: strayPaths, except: largePaths });
  const found = await notAlreadyIn(git, from, [...inWork.findings, ...inStrays.findings]);

  const secret = [
    adds("what looks like a credential at ", placesOf(found)),
    notSearched(pathsOf(tooLarge.filter(({ isWork }) => isWork)), inWork.stoppedAt),
  ];
  const strayNames = strays.map(({ path, what }) => `${path} (${what})`);
  const stray = [
    adds("what is seldom meant to be committed: ", strayNames),
    notSearched(pathsOf(tooLarge.filter(({ isWork }) => !isWork)), inStrays.stoppedAt),
  ];
  const flags: ScanFlag[] = [];
  for (const [kind, sentences] of [["secret", secret] as const, ["stray", stray] as const]) {
    const text = sentences.filter(Boolean).join(" ");
    if (text) flags.push({ kind, text: await masked(text, found) });
  }
  return flags;
}

function pathsOf(files: { path: string }[]): string[] {
  return files.map(({ path }) => path);
}

function placesOf(found: Finding[]): string[] {
  const places = new Map<string, string>();
  for (const { path, line, what } of found) {
    const place = `${path}:${line}`;
    if (!places.has(place)) places.set(place, `${place} (${what})`);
  }
  return [...places.values()];
}

function adds(what: string, places: string[]): string {
  return places.length > 0 ? `It adds ${what}${list(places, MOST_NAMED)}.` : "";
}

function notSearched(paths: string[], stoppedAt?: string): string {
  const names = stoppedAt === undefined ? paths : [stoppedAt, "whatever follows it", ...paths];
  return names.length > 0 ? `There was too much to search for credentials in ${list(names)}.` : "";
}

/** A file's name may itself contain a credential. */
async function masked(text: string, found: Finding[]): Promise<string> {
  const values = [...found, ...(await credentialsIn(text, ""))].map(({ value }) => value);
  return values.reduce((rest, value) => (value.length < 12 ? rest : rest.replaceAll(value, MASKED)), text);
}
