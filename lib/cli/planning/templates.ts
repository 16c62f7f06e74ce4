import { refuse } from "../../board/refusal";
import { agrees, canAsk } from "../ask";
import { connect } from "../connect";
import { findSwarmId } from "../find";
import { type OutputOptions, perform } from "../output";
import { readInput } from "../run/plan-file";
import { table } from "../table";
import { warn } from "../terminal";
import { howToUndo } from "../trash/hint";
import { printDraft, printPlan } from "./print";

interface CreateOptions extends OutputOptions {
  goal?: string;
  item?: string[];
  items?: string;
  find?: string;
  profile?: string;
  check?: string;
  board?: string;
  print?: boolean;
}

interface SaveOptions extends OutputOptions {
  description?: string;
  all?: boolean;
  yes?: boolean;
}

export async function create(name: string, options: CreateOptions): Promise<void> {
  const { goal, find, profile, check, board, item = [] } = options;
  const listed = options.items === undefined ? [] : (await readInput(options.items)).split(/\r\n?|\n/);
  const connection = await connect();
  const { plan } = await connection.client.fillTemplate({
    name,
    goal,
    find,
    profile,
    check,
    items: [...item, ...listed],
  });
  if (options.print) return printPlan(plan, options);
  await printDraft(
    await connection.client.createSwarm({ plan, draft: true, board, cwd: process.cwd() }),
    connection,
    options,
  );
}

export async function list({ json }: OutputOptions): Promise<void> {
  const result = await (await connect()).client.listTemplates({});
  const rows = result.templates.map(({ name, description, builtIn, items }) => ({
    mark: " ",
    cells: [name, builtIn ? (items ? "goal, items" : "goal") : "", description],
  }));
  console.log(
    json
      ? JSON.stringify(result, null, 2)
      : table([{ heading: "Name" }, { heading: "Needs", style: "dim" }, { heading: "What it is" }], rows),
  );
}

export function save(name: string, swarm: string, options: SaveOptions): Promise<void> {
  return perform(options, async (client) => {
    const { description, all, yes } = options;
    const id = await findSwarmId(client, swarm);
    if (!yes && canAsk()) {
      const isTaken = (await client.listTemplates({})).templates.some((each) => each.name === name && !each.builtIn);
      if (isTaken && !(await agrees(`Replace the template ${name}?`)))
        refuse("Nothing was saved. Choose another name.");
    }
    const result = await client.saveTemplate({ name, description, all, swarm: id });
    warn(result.warnings);
    const saved = result.replaced ? `Replaced the earlier template ${name}.` : "Saved.";
    return {
      result,
      sentence: `${saved} Use it with \`muster new ${name}\`.${result.replaced ? ` ${howToUndo("template", name)}` : ""}`,
    };
  });
}

export function remove(name: string, options: OutputOptions): Promise<void> {
  return perform(options, async (client) => ({
    result: await client.deleteTemplate({ name }),
    sentence: `Deleted the template ${name}. ${howToUndo("template", name)}`,
  }));
}
