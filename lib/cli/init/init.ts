import { existsSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Offer } from "../../board/offer";
import { Refusal } from "../../board/refusal";
import { closest, list, noSuch } from "../../board/words";
import { configText } from "../../features/setup/config-text";
import { findOffers } from "../../features/setup/offers";
import { type Home, homeAt, makeHome } from "../../system/home";
import { canAsk } from "../ask";
import { proposeProjectFile } from "../project/propose";

interface InitOptions {
  use?: string[];
  print?: boolean;
  yes?: boolean;
}

export async function init(options: InitOptions): Promise<void> {
  const home = homeAt();
  if (options.print) return writeConfig(home, options);
  const consent = options.yes ? "given" : !options.use && canAsk() ? "ask" : "none";
  if (!existsSync(home.config)) {
    await writeConfig(home, options);
    await proposeProjectFile(consent);
  } else if (options.use || !(await proposeProjectFile(consent))) {
    throw new Refusal(
      "wrong_state",
      `${home.config} exists, and is left as it is. To add an agent, copy its lines from \`muster init --print\`.`,
    );
  }
}

async function writeConfig(home: Home, { use, print }: InitOptions): Promise<void> {
  const known = await findOffers(process.env);
  const offers = known.filter(({ lacks }) => !lacks);
  const asks = !use && !print && canAsk();
  const chosen = asks ? await choose(known) : namesIn(use?.join(" ") ?? "");
  const objection = objectionTo(chosen, known);
  if (objection) throw new Refusal("bad_input", objection);

  const text = configText(offers, chosen);
  if (print) return void process.stdout.write(text);
  makeHome(home);
  writeFileSync(home.config, text, { flag: "wx", mode: 0o600 });
  const next =
    chosen.length > 0
      ? `It uses ${list(chosen, chosen.length)}. Check it with \`muster doctor\`, then write "profile: ${chosen[0]}" in a plan.`
      : `It offers these, and uses none yet:\n\n${menu(known)}\n\nUncomment the ones that you want in that file, then run \`muster doctor\`.`;
  console.log(`Wrote ${home.config}\n${next}`);
}

async function choose(known: Offer[]): Promise<string[]> {
  console.error(`Muster can run agents with:\n\n${menu(known)}\n`);
  const prompt = "Which shall it use? Type their names, or nothing to decide later: ";
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt });
  try {
    terminal.prompt();
    for await (const line of terminal) {
      const objection = objectionTo(namesIn(line), known);
      if (!objection) return namesIn(line);
      console.error(objection);
      terminal.prompt();
    }
    throw new Refusal("bad_input", "\nNo config was written.");
  } finally {
    terminal.close();
  }
}

function objectionTo(names: string[], known: Offer[]): string | undefined {
  const available = known.filter(({ lacks }) => !lacks).map(({ name }) => name);
  const name = names.find((each) => !available.includes(each));
  if (name === undefined) return undefined;
  const meant = closest(
    name,
    known.map((offer) => offer.name),
  );
  const lacks = known.find((offer) => offer.name === meant)?.lacks;
  return lacks ? `There is no sign of "${meant}" here. ${lacks}` : noSuch("choice", name, available);
}

function namesIn(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/[^\s,]+/g))];
}

function menu(known: Offer[]): string {
  const width = Math.max(...known.map(({ name }) => name.length));
  const row = ({ name, about, lacks }: Offer) => `  ${name.padEnd(width)}  ${lacks ?? about}`;
  const offers = known.filter(({ lacks }) => !lacks).map(row);
  const others = known.filter(({ lacks }) => lacks).map(row);
  return [...offers, ...(others.length > 0 ? ["\nThere is no sign of these here:\n", ...others] : [])].join("\n");
}
