import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Refusal } from "../../board/refusal";
import { list, noSuch } from "../../board/words";
import { homeAt } from "../../system/home";
import { configText } from "./config-text";
import { findOffers, type Offer } from "./offers";

interface InitOptions {
  use?: string[];
  print?: boolean;
}

export async function init({ use, print }: InitOptions): Promise<void> {
  const home = homeAt();
  if (!print && existsSync(home.config)) {
    throw new Refusal("wrong_state", `${home.config} exists, and is left as it is. Copy from \`muster init --print\`.`);
  }
  const known = await findOffers(process.env);
  const offers = known.filter(({ lacks }) => !lacks);
  const asks = !use && !print && process.stdin.isTTY && process.stderr.isTTY;
  const chosen = asks ? await choose(known, offers) : namesIn(use?.join(" ") ?? "");
  const objection = objectionTo(chosen, known);
  if (objection) throw new Refusal("bad_input", objection);

  const text = configText(offers, chosen);
  if (print) return void process.stdout.write(text);
  mkdirSync(home.root, { recursive: true, mode: 0o700 });
  writeFileSync(home.config, text, { flag: "wx", mode: 0o600 });
  const next =
    chosen.length > 0
      ? `It uses ${list(chosen, chosen.length)}. Check it with \`muster doctor\`, then write "profile: ${chosen[0]}" in a plan.`
      : `It offers these, and uses none yet:\n\n${menu(offers)}\n\nUncomment those that you want, then run \`muster doctor\`.`;
  console.log(`Wrote ${home.config}\n${next}`);
}

async function choose(known: Offer[], offers: Offer[]): Promise<string[]> {
  console.error(`Muster can run agents with:\n\n${menu(offers)}\n`);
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
  const lacks = known.find((offer) => offer.name === name)?.lacks;
  return lacks ? `There is no sign of "${name}" here. ${lacks}` : noSuch("choice", name, available);
}

function namesIn(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/[^\s,]+/g))];
}

function menu(offers: Offer[]): string {
  const width = Math.max(...offers.map(({ name }) => name.length));
  return offers.map(({ name, about }) => `  ${name.padEnd(width)}  ${about}`).join("\n");
}
