import { basename, extname, isAbsolute, resolve } from "node:path";
import { DEFAULT_BOARD } from "../../board/board";
import { KIND_WORDS, kindOfImport, plainLines } from "../../board/import-kind";
import { IMPORT_TOO_LARGE, SIZES } from "../../board/limits";
import { adviceOnBinary, isText } from "../../board/not-text";
import type { PlaceChoice } from "../../board/place";
import type { Plan } from "../../board/plan";
import { badInput, Refusal } from "../../board/refusal";
import { count, noSuch, shorten } from "../../board/words";
import type { InputOf } from "../../contract";
import { checkPlan, type PlanContext } from "../../plan/check-plan";
import { layOut } from "../../plan/layout";
import { decodeText, expandTilde, isDirectory } from "../../system/files";
import { type Assembled, assemble } from "./assemble";
import { IMPORTERS } from "./formats";
import { csv, describeTable } from "./formats/csv";
import { isDatabase } from "./formats/hermes";
import type { Importer, ImportFile, Reading } from "./importer";

export type ImportChoices = Omit<
  InputOf<"importPlan">,
  "name" | "content" | "path" | "cwd" | "separate" | keyof PlaceChoice
>;

/** `boards` is absent where there is no server to ask. `base` is the file's directory, if that is known. */
type ImportPlace = Pick<PlanContext, "config" | "policy" | "base"> &
  Partial<Pick<PlanContext, "boards">> & {
    /** The project file's, which the draft will inherit when it starts. */
    projectProfile?: string;
  };

export interface Imported extends Assembled {
  format: { name: string; label: string };
  tags: string[];
  tag: string | null;
  /** The title that it would have if the caller chose none. */
  ownTitle: string;
}

const OTHER_KINDS = ["a Claude Code subagent", "a Hermes config.yaml", "a Muster archive"];

export function openImport(name: string, bytes: Uint8Array, encoding?: string): ImportFile {
  if (bytes.length > SIZES.importBytes) throw new Refusal("too_large", IMPORT_TOO_LARGE);
  if (isDatabase(bytes)) return { name, bytes, text: "" };
  const text = decode(bytes, encoding);
  if (!isText(text)) throw new Refusal("bad_input", adviceOnBinary(name));
  return { name, bytes, text: unfenced(plainLines(text)) };
}

function decode(bytes: Uint8Array, encoding: string | undefined): string {
  try {
    return decodeText(bytes, { encoding });
  } catch {
    throw new Refusal("bad_input", `No encoding "${encoding}". Name one such as windows-1251, shift_jis or gbk.`);
  }
}

/** A chat model's answer, saved whole. Its lines keep their numbers. */
function unfenced(text: string): string {
  const trimmed = text.trim();
  const inner = trimmed.endsWith("\n```") ? /^```\w*(\n[\s\S]*)```$/.exec(trimmed)?.[1] : undefined;
  return inner === undefined || inner.includes("\n```") ? text : inner;
}

/** Converts a file to a plan that is sound as a draft, or throws a refusal. */
export function importPlan(file: ImportFile, choices: ImportChoices, place: ImportPlace): Imported {
  const importer = importerFor(file, choices);
  if (importer !== csv && hasTableChoices(choices)) {
    throw new Refusal("bad_input", `${file.name} is read as ${importer.label}, and has no columns. Leave them out.`);
  }
  const reading = importer.read(file, { ...choices, checks: Object.keys(place.policy.checks) });
  if (choices.tag !== undefined && !reading.tags) {
    throw new Refusal("bad_input", `${file.name} has no tags: only a Task Master file does. Leave the tag out.`);
  }
  const ownTitle = shorten(reading.settings?.title || basename(file.name, extname(file.name)), SIZES.titleCharacters);
  const title = shorten(choices.title?.trim() || ownTitle, SIZES.titleCharacters);
  const settings = { title, ...settingsOf(reading, choices, place) };
  const assembled = assemble({ ...reading, settings }, profileNames(place), choices.reopen);
  if (assembled.plan.phases?.length === 0) {
    const opening = `${file.name}, read as ${importer.label}, has no tasks to import.`;
    throw new Refusal("bad_input", [opening, ...assembled.warnings.slice(0, 10)].join("\n"));
  }
  requireSound(assembled.plan, file, place);
  const { name, label } = importer;
  return { ...assembled, format: { name, label }, tags: reading.tags ?? [], tag: reading.tag ?? null, ownTitle };
}

export function profileNames({ policy }: ImportPlace): string[] {
  return policy.profiles.flatMap(({ name }) => name ?? []);
}

/** Null for a file that is not a table. */
export function tableIn(file: ImportFile, choices: ImportChoices) {
  return findImporter(file, choices) === csv ? describeTable(file, choices) : null;
}

function hasTableChoices({ columns = {}, headerLine }: ImportChoices): boolean {
  return Object.keys(columns).length > 0 || headerLine !== undefined;
}

function findImporter(file: ImportFile, choices: ImportChoices): Importer | undefined {
  const wanted = choices.format?.toLowerCase();
  if (wanted) return IMPORTERS.find(({ name }) => name === wanted);
  return (
    IMPORTERS.find((each) => each.recognises(file)) ?? (hasTableChoices(choices) && file.text.trim() ? csv : undefined)
  );
}

function importerFor(file: ImportFile, choices: ImportChoices): Importer {
  const { format } = choices;
  const kind = format ? "tasks" : kindOfImport(file.text);
  if (kind !== "tasks") {
    const route = kind === "archive" ? "/api/archives" : "/api/config/import";
    throw new Refusal("bad_input", `${file.name} ${KIND_WORDS[kind]}. Send it to ${route}, or name its "format".`);
  }
  const importer = findImporter(file, choices);
  if (importer) return importer;
  if (format) throw new Refusal("bad_input", noSuch("format", format, IMPORTERS));
  if (file.text.trim() === "") throw new Refusal("bad_input", `${file.name} is empty.`);
  const known = [...IMPORTERS.map(({ label }) => label), ...OTHER_KINDS].join("; ");
  const advice = 'A checklist needs lines like "- [ ] task", and a table needs a header and rows.';
  throw new Refusal("bad_input", `${file.name} is in no format that Muster imports: ${known}. ${advice}`);
}

/** The caller's choices outrank the file's. What the file names and this machine lacks is left out. */
function settingsOf(reading: Reading, choices: ImportChoices, place: ImportPlace) {
  const { title: _, ...settings } = reading.settings ?? {};
  const omitUnless = (key: "board" | "profile" | "dir", exists: (value: string) => boolean) => {
    const value = settings[key];
    if (value === undefined || exists(value)) return;
    reading.warnings.push(
      `There is no ${key === "dir" ? "directory" : key} "${value}" here, so "${key}" was left out.`,
    );
    delete settings[key];
  };
  if (settings.dir !== undefined && place.base) settings.dir = resolve(place.base, expandTilde(settings.dir));
  omitUnless("dir", (dir) => isAbsolute(expandTilde(dir)) && isDirectory(expandTilde(dir)));
  if (!choices.profile) omitUnless("profile", (name) => profileNames(place).includes(name));
  if (!choices.board) omitUnless("board", (board) => place.boards?.some(({ name }) => name === board) ?? true);

  const board = choices.board ?? settings.board;
  const profile = choices.profile ?? settings.profile;
  return { ...settings, ...(board && { board }), ...(profile && { profile }) };
}

/** Only a Muster plan can still be faulty here, in a key that no other format has. */
function requireSound(plan: Plan, file: ImportFile, place: ImportPlace): void {
  const boards = [{ name: plan.board ?? DEFAULT_BOARD, dir: null, profile: null, createdAt: 0 }];
  try {
    // The board, the profile and the directory may be the caller's choices, which are judged where the plan is used.
    checkPlan(
      { ...plan, profile: undefined },
      { ...place, boards, draft: true, cwd: "/", projectAt: undefined, choice: undefined },
    );
  } catch (error) {
    if (!(error instanceof Refusal) || error.faults.length === 0) throw error;
    const keys = new Map(layOut(plan).cards.map(({ path, key }) => [path.join(), key]));
    const faults = error.faults.map(({ path, message }) => {
      const key = keys.get(path.slice(0, 4).join());
      return { path: [], message: key ? `In the card "${key}": ${message}` : message };
    });
    throw new Refusal("bad_input", badInput(faults, file.name).message);
  }
}

/** Where the plan names no profile and some card needs one: the usual one, or else the only one. Otherwise, a warning. */
export function staffed<Made extends Assembled>(
  made: Made,
  { policy, projectProfile }: ImportPlace,
  usual?: string | null,
): Made {
  const { plan, warnings } = made;
  const idle = layOut(plan).cards.filter(({ profile, run, status }) => !profile && !run && !status);
  if (plan.profile || projectProfile || idle.length === 0) return made;
  const profile = usual ?? (policy.profiles.length === 1 ? policy.profiles[0]?.name : null);
  const { phases, ...settings } = plan;
  if (profile) return { ...made, plan: { ...settings, profile, phases } };
  const warning = `Nobody is named to do ${count(idle.length, "card")}. Choose a profile before it is started.`;
  return { ...made, warnings: [...warnings, warning] };
}
