import { lstatSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_FILE } from "../../board/project-trust";
import { digestOf } from "../../config/project/read";
import { realPathOf, rootAbove } from "../../config/project/root";
import { agrees } from "../ask";
import { connect } from "../connect";
import { printable } from "../terminal";
import { proposalFor } from "./proposal";

/**
 * Proposes a project file for the repository that the command is run in, unless it has one. With no consent it is only
 * shown. Returns whether the person was given the choice.
 */
export async function proposeProjectFile(consent: "given" | "ask" | "none"): Promise<boolean> {
  const root = rootAbove(realPathOf(process.cwd()));
  if (root === undefined) return false;
  const path = join(root, PROJECT_FILE);
  const text = lstatSync(path, { throwIfNoEntry: false }) ? undefined : proposalFor(root);
  if (text === undefined) return false;

  console.error(printable(`\nThis would suit ${path}:\n\n${text.replace(/^(?=.)/gm, "  ")}`));
  if (consent === "none") {
    console.error("`muster init --yes` writes and trusts it.");
    return false;
  }
  if (consent === "ask" && !(await agrees("Write and trust it?"))) return true;
  const { client } = await connect();
  writeFileSync(path, text, { flag: "wx" });
  await client.trustProject({ dir: root, digest: digestOf({ [PROJECT_FILE]: text }) });
  console.log(printable(`Wrote and trusted ${path}\nCommit it, so that your team has it too.`));
  return true;
}
