import { stringify } from "yaml";
import { describeQuery } from "../../board/github";
import { Refusal } from "../../board/refusal";
import { documentOf, handle, type PlanInput } from "../../board/saved-plan";
import { shorten } from "../../board/words";
import { connect } from "../connect";
import { type OutputOptions, print } from "../output";
import { blameFile, readPlanFile } from "../run/plan-file";
import { plainTable } from "../table";
import { printable } from "../terminal";
import { howToUndo } from "../trash/hint";
import { warn } from "./output";

export async function list(options: OutputOptions): Promise<void> {
  const { client } = await connect();
  const result = await client.listPlans({});
  const hasSources = result.plans.some(({ source }) => source);
  const rows = result.plans.map(({ name, board, title, inputs, source }) => [
    name,
    board,
    shorten(title, 60),
    inputs.map(usageOf).join(" "),
    ...(hasSources ? [source ? describeQuery(source) : ""] : []),
  ]);
  const none = "No plan is saved. `muster plans save NAME FILE` saves one.";
  print(
    options,
    result,
    plainTable(["Name", "Board", "Title", "Inputs", ...(hasSources ? ["Source"] : [])], rows, none),
  );
}

export async function save(name: string, path: string, options: OutputOptions): Promise<void> {
  // The server would say the same, but its fault would be given a line of the file.
  const issue = handle.safeParse(name).error?.issues[0];
  if (issue)
    throw new Refusal("bad_input", `The name "${name}" ${issue.message}. The name comes first, then the file.`);
  const file = await readPlanFile(path);
  const { client } = await connect();
  const saved = await client
    .savePlan({ name, plan: file.value, base: file.base, cwd: process.cwd() })
    .catch((error) => blameFile(error, file));
  const inputs = saved.inputs.flatMap((input) => (input.required ? ` --input ${input.name}=…` : []));
  const what = `${saved.replaced ? "Replaced" : "Saved"} "${name}"${saved.dir ? `, which works in ${saved.dir}` : ""}.`;
  const undo = saved.replaced ? ` ${howToUndo("plan", name)}` : "";
  print(options, saved, printable(`${what}${undo}\nStart it with: muster start ${name}${inputs.join("")}`));
  for (const warning of saved.warnings) warn(warning);
}

export async function show(name: string, options: OutputOptions): Promise<void> {
  const { client } = await connect();
  const saved = await client.getPlan({ name });
  print(options, saved, printable(stringify(documentOf(saved), { lineWidth: 0 }).trimEnd()));
}

export async function remove(name: string, options: OutputOptions): Promise<void> {
  const { client } = await connect();
  print(options, await client.deletePlan({ name }), `Deleted the plan "${name}". ${howToUndo("plan", name)}`);
}

function usageOf(input: PlanInput): string {
  return input.required ? input.name : `[${input.name}=${shorten(input.default ?? "", 20)}]`;
}
