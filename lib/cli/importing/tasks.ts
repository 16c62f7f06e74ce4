import { basename, dirname } from "node:path";
import { Refusal } from "../../board/refusal";
import { count } from "../../board/words";
import { loadConfig } from "../../config/load";
import { policyOf } from "../../config/policy";
import { foldPasts } from "../../features/import-tasks/fold-pasts";
import { type ImportChoices, importPlan, staffed } from "../../features/import-tasks/import-plan";
import { checkProfileName } from "../../plan/check-card";
import { layOut } from "../../plan/layout";
import { homeAt } from "../../system/home";
import type { OutputOptions } from "../output";
import { printDraft, printPlan } from "../planning/print";
import { Link } from "../run/link";
import { oneLine, warn } from "../terminal";
import type { LocalFile } from "./file";

export interface TaskOptions extends ImportChoices, OutputOptions {
  print?: boolean;
  /** `columns`, under the name of its flag. */
  column?: ImportChoices["columns"];
  separate?: boolean;
}

export async function importTasks(file: LocalFile, { column, ...rest }: TaskOptions): Promise<void> {
  const options = { ...rest, columns: column, encoding: file.encoding };
  if (options.print && options.separate) {
    throw new Refusal("bad_input", "--print saves no draft, so leave out --separate.");
  }
  return options.print ? print(file, options) : save(file, options);
}

/** With no server: the home's config is enough to tell which assignees are profiles. */
function print(file: LocalFile, options: TaskOptions): void {
  const { config } = loadConfig(homeAt().config);
  const place = { config, policy: policyOf(config), base: file.path ? dirname(file.path) : process.cwd() };
  const imported = staffed(importPlan(file, options, place), place);
  const { plan, warnings } = foldPasts(imported);
  printPlan(plan, options);
  // The plan may be meant for another machine, which has that profile.
  const unknown = [...checkProfileName(options.profile, [], place.policy)].map(({ message }) => message);
  warn([...warnings, ...unknown]);
  const { cards, phases } = layOut(plan);
  const links = cards.reduce((total, { after }) => total + after.length, 0);
  const done = cards.filter(({ status }) => status === "done").length;
  const size = `${count(cards.length, "card")} (${done} done), ${count(phases.length, "phase")}, ${count(links, "link")}`;
  console.error(`Read as ${imported.format.label}: ${size}.`);
}

async function save({ name, path, bytes }: LocalFile, { json, print: _, ...choices }: TaskOptions): Promise<void> {
  const link = await Link.open();
  const file = { name: basename(name), path, content: Buffer.from(bytes).toString("base64") };
  const result = await link.persist((client) => client.importPlan({ ...choices, ...file, cwd: process.cwd() }), 3);
  const { swarm, format, warnings, updates, trashed } = result;
  warn(warnings);
  console.error(`Read as ${format.label}.`);
  if (updates) {
    const opening = updates.changes.length > 0 ? "Updated its draft." : "Its draft is up to date.";
    console.error([opening, ...updates.changes.map((change) => `  ${oneLine(change)}`)].join("\n"));
  }
  if (trashed.length > 0)
    console.error("`muster trash` lists what was removed, and `muster undo` brings back one at a time.");
  await printDraft(swarm, link.connection, { json });
}
