import { PROJECT_FILE } from "../../board/project-trust";
import { Refusal, refuse } from "../../board/refusal";
import type { ProjectView } from "../../contract/projects";
import { agrees, canAsk } from "../ask";
import { connect } from "../connect";
import { type OutputOptions, print } from "../output";
import { paint, printable, type Style } from "../terminal";

export async function trust({ yes, ...options }: OutputOptions & { yes?: boolean }): Promise<void> {
  const dir = process.cwd();
  const shown = await (await connect()).client.getProject({ dir });
  const { status, root, path, digest, problem } = shown;
  if (root === null)
    refuse(`${dir} is not in a git repository. Run this in the repository that has the ${PROJECT_FILE}.`);
  if (digest === null) refuse(problem ?? `There is no project file in ${root}. \`muster init\` proposes one.`);
  if (status === "trusted") return print(options, shown, printable(`${path} is trusted, and has not changed since.`));

  console.error(describe(shown));
  if (!yes && !canAsk()) {
    throw new Refusal(
      "bad_input",
      "Nothing was trusted. Run this in a terminal, or accept it with `muster trust --yes`.",
    );
  }
  if (!yes && !(await agrees(status === "removed" ? "Go on without it?" : "Trust it?"))) refuse("Nothing was trusted.");
  // A background host may have left while the person was reading.
  const trusted = await (await connect()).client.trustProject({ dir, digest });
  print(options, trusted, printable(status === "removed" ? `Swarms start without ${path}.` : `Trusted ${path}`));
}

const TINTS: Record<string, Style> = { "+": "green", "-": "red", "@": "dim" };

function describe({ status, root, changes, grants }: ProjectView): string {
  const out = process.stderr;
  const tinted = (line: string) => paint(TINTS[line.charAt(0)] ?? "reset", line, out);
  const files = changes.map(({ path, diff }) => [paint("bold", path, out), ...diff.split("\n").map(tinted)].join("\n"));
  const opening =
    status === "untrusted" ? `Every swarm in ${root} would inherit this:` : `What has changed in ${root}:`;
  const warnings = status === "removed" ? [] : ["Its commands will run on this machine, as you.", ...grants];
  return `${[printable(opening), ...files, warnings.join("\n")].filter(Boolean).join("\n\n")}\n`;
}
