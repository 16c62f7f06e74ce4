import { byOutcome, type ImportChoices } from "../../board/profile-import";
import type { ProfileImportView } from "../../contract/profile-imports";
import { oneLine, paint, printable, type Style } from "../terminal";

const COLOURS: Record<string, Style> = { "+": "green", "-": "red" };

/** The diff comes first, so that what needs a decision is still in sight at the question. */
export function describeImport(
  view: ProfileImportView,
  { allowCommands, replace }: ImportChoices,
  stream: NodeJS.WriteStream,
): string {
  const { path, diff, profiles, clashes, notes, commands, variables } = view;
  const part = (heading: string, lines: string[]) =>
    lines.length > 0 ? [[paint("bold", heading, stream), ...lines.map((line) => `  ${oneLine(line)}`)].join("\n")] : [];
  const place = ({ file, about }: { file: string; about: string }) => [file, about].filter(Boolean).join(": ");
  const changed = printable(diff)
    .split("\n")
    .map((line) => paint(COLOURS[line[0] ?? ""] ?? "dim", line, stream));
  return [
    diff ? [paint("bold", printable(path), stream), ...changed].join("\n") : `${printable(path)} would not change.`,
    ...part(
      "Profiles",
      byOutcome(profiles).map(([label, names]) => `${label}: ${names}`),
    ),
    ...part(
      "Not carried over as it was",
      notes.map((note) => `${place(note)} – ${note.text}`),
    ),
    ...part(
      allowCommands ? "Commands that will run with your rights" : "Commands left out; --allow-commands copies them",
      commands.map((each) => `${place(each)} – ${each.command.replaceAll("\n", " ⏎ ")}`),
    ),
    ...part(
      "Set these where Muster starts",
      variables.map(({ name, reason }) => `${name}, ${reason}`),
    ),
    ...(clashes.length > 0 && !replace ? ["To replace what the config has, add --replace."] : []),
  ].join("\n\n");
}
