import { BACKLOG_FILE, type ImportKind, KIND_WORDS, kindOfImport } from "../../board/import-kind";
import { refuseInput } from "../../board/refusal";
import { list } from "../../board/words";
import { isDirectory } from "../../system/files";
import { type ArchiveOptions, importArchive } from "./archive";
import { type LocalFile, readImportFiles } from "./file";
import { type IssueOptions, readIssues } from "./issues";
import { importProfiles, type ProfileOptions } from "./profiles";
import { importTasks, type TaskOptions } from "./tasks";

type Options = TaskOptions & ProfileOptions & ArchiveOptions;

/** Besides --print, --json, --encoding and --allow-commands, which every kind takes. */
const FLAGS: Record<ImportKind, (keyof Options)[]> = {
  tasks: ["board", "profile", "title", "tag", "format", "column", "headerLine", "reopen", "separate"],
  profiles: ["yes", "replace", "model"],
  archive: ["board", "copy"],
};

export async function importFiles(paths: string[], given: Options & IssueOptions, known?: ImportKind): Promise<void> {
  const { label, milestone, ...options } = given;
  const files = (!known && (await readIssues(paths, given))) || (await readImportFiles(paths, options.encoding));
  const kind = known ?? kindOf(paths, files, options);
  refuseStrayFlags(kind, files[0], options);
  if (kind === "profiles") return importProfiles(files, options);
  return (kind === "archive" ? importArchive : importTasks)(files[0], options);
}

function kindOf(paths: string[], files: [LocalFile, ...LocalFile[]], { format }: Options): ImportKind {
  const isOneFile = (paths.length === 1 && !paths.some(isDirectory)) || files[0].name === BACKLOG_FILE;
  if (isOneFile) return format ? "tasks" : kindOfImport(files[0].text);
  if (files.some(({ text }) => kindOfImport(text) === "profiles")) return "profiles";
  const advice = "Tasks and archives are imported one file at a time: name the file.";
  refuseInput(`There is no Claude Code subagent or Hermes config in ${list(paths)}. ${advice}`);
}

function refuseStrayFlags(kind: ImportKind, { name }: LocalFile, options: Options): void {
  const stray = [...new Set(Object.values(FLAGS).flat())].filter(
    (flag) => options[flag] !== undefined && !FLAGS[kind].includes(flag),
  );
  if (stray.length === 0) return;
  const [given, own] = [stray, FLAGS[kind]].map((flags) =>
    list(
      flags.map((flag) => `--${flag.replace(/[A-Z]/g, "-$&").toLowerCase()}`),
      flags.length,
    ),
  );
  const otherwise = kind === "profiles" ? " If it is a list of tasks, name its --format." : "";
  refuseInput(`${name} ${KIND_WORDS[kind]}, so leave out ${given}. Such a file takes ${own}.${otherwise}`);
}
