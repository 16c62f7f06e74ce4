import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from "diff";
import type { Diff } from "@/lib/contract/changes";

export interface DiffLine {
  kind: "added" | "removed" | "same" | "remark";
  text: string;
  before?: number;
  after?: number;
}

export type Side = "before" | "after";
export type Place = Record<Side, number>;

export interface Hunk {
  /** The numbers of its first line, and of the line that follows its last. */
  start: Place;
  end: Place;
  /** The function or the like that it lies in, by git's guess. */
  within: string;
  lines: DiffLine[];
}

type ListedFile = Diff["files"][number];

export type ChangedFile = ListedFile & {
  change: "added" | "deleted" | "renamed" | "edited";
  /** Absent until a truncated file is loaded. */
  hunks?: Hunk[];
  modes?: [before: string, after: string];
  /** Where it leads, on each side on which it is a symbolic link. A link's target is left out of the hunks. */
  link?: Partial<Record<Side, string>>;
  /** Differs whenever the change does. */
  version: string;
};

const KINDS: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed", "\\": "remark" };
const SIDES = ["before", "after"] as const;
/** Git writes a symbolic link as a file of mode 120000, whose contents are its target. */
const LINK_MODES: Record<Side, RegExp> = {
  before: /\n(deleted file mode|index \S+) 120000\n/,
  after: /\n(new file mode|index \S+) 120000\n/,
};

/** The patch has the files in the order of the list, less those that are truncated. */
export function parseDiff({ commit, files, patch }: Diff): ChangedFile[] {
  const sections = sectionsOf(patch).values();
  return files.map((file) => {
    const section = file.truncated ? undefined : sections.next().value;
    const content =
      section?.match(/\nindex (\S+)/)?.[1] ?? `+${file.added} -${file.removed} ${file.truncated ? commit : ""}`.trim();
    return { ...file, ...linesOf(file, section), version: `${file.path} ${content}` };
  });
}

/** A truncated file with the lines of its own diff, which may itself be cut short. */
export function filledIn(file: ChangedFile, { patch, truncated }: Diff): ChangedFile {
  return { ...file, ...linesOf(file, truncated ? recounted(patch) : patch), truncated };
}

function linesOf(
  { from, blobs }: ListedFile,
  section?: string,
): Pick<ChangedFile, "change" | "hunks" | "modes" | "link"> {
  const parts = section === undefined ? undefined : parsePatch(section);
  const { oldMode, newMode } = parts?.[0] ?? {};
  const withins = [...(section ?? "").matchAll(/\n@@ [^@]+@@ ?([^\n]*)/g)].map(([, within]) => within);
  const hunks = parts?.flatMap(({ hunks }) => hunks).map((hunk, place) => numbered(hunk, withins[place]));
  const linked = SIDES.filter((side) => LINK_MODES[side].test(section ?? ""));
  const isTarget = ({ lines }: Hunk) => linked.some((side) => lines.some((line) => line[side] !== undefined));
  const targetOn = (side: Side) => hunks?.flatMap((hunk) => sideOf(hunk, side)).join("\n");
  return {
    change: from !== null ? "renamed" : parts ? changeIn(parts) : changeOf(blobs),
    hunks: hunks?.filter((hunk) => !isTarget(hunk)),
    link: linked.length > 0 ? Object.fromEntries(linked.map((side) => [side, targetOn(side)])) : undefined,
    modes: oldMode && newMode ? [oldMode, newMode] : undefined,
  };
}

export function sideOf({ lines }: Hunk, side: Side): string[] {
  return lines.filter((line) => line[side] !== undefined).map(({ text }) => text);
}

/** The parser refuses a hunk that has fewer lines than its heading says. */
function recounted(patch: string): string {
  const start = patch.lastIndexOf("\n@@") + 1;
  if (start === 0) return patch;
  const [heading = "", ...lines] = patch.slice(start).split("\n").filter(Boolean);
  const [, before, after] = /-(\d+)\S* \+(\d+)/.exec(heading) ?? [];
  const size = (sign: string) => lines.filter(([first]) => first === sign || first === " ").length;
  const hunk = lines.length > 0 ? [`@@ -${before},${size("-")} +${after},${size("+")} @@`, ...lines, ""] : [];
  return patch.slice(0, start) + hunk.join("\n");
}

/** A file that becomes a link is written as a deletion and an addition, under the same heading. */
function sectionsOf(patch: string): string[] {
  const sections = new Map<string, string>();
  for (const section of patch.split(/(?<=\n)(?=diff --git )/).filter(Boolean)) {
    const heading = section.slice(0, section.indexOf("\n"));
    sections.set(heading, (sections.get(heading) ?? "") + section);
  }
  return [...sections.values()];
}

function changeOf({ before, after }: ListedFile["blobs"]): ChangedFile["change"] {
  return before === null ? "added" : after === null ? "deleted" : "edited";
}

function changeIn([part, another]: StructuredPatch[]): ChangedFile["change"] {
  if (another) return "edited";
  if (part?.isCreate) return "added";
  return part?.isDelete ? "deleted" : "edited";
}

function numbered({ oldStart, newStart, lines: raw }: StructuredPatchHunk, within = ""): Hunk {
  let [before, after] = [oldStart, newStart];
  const lines = raw.map((line): DiffLine => {
    const kind = KINDS[line.charAt(0)] ?? "same";
    return {
      kind,
      text: line.slice(1),
      before: kind === "same" || kind === "removed" ? before++ : undefined,
      after: kind === "same" || kind === "added" ? after++ : undefined,
    };
  });
  return { start: { before: oldStart, after: newStart }, end: { before, after }, within, lines };
}
