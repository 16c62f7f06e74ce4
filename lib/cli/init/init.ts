import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Offer } from "../../board/offer";
import { refuse, refuseInput } from "../../board/refusal";
import { closest, list, noSuch } from "../../board/words";
import { readConfigFile, writeConfigFile } from "../../config/edit/file";
import { loadConfig } from "../../config/load";
import { addOffers } from "../../features/setup/add-offers";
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

export async function init({ use, print, yes }: InitOptions): Promise<void> {
  if (print) return printConfig(use);
  const home = homeAt();
  const asks = !use && canAsk();
  const writes = use !== undefined || !existsSync(home.config) || (asks && !hasProfile(home));
  if (writes) await writeConfig(home, asks ? undefined : (use ?? []));
  const proposed = await proposeProjectFile(yes ? "given" : asks ? "ask" : "none");
  if (writes || proposed) return;
  refuse(
    `${home.config} exists, and is left as it is. To add an agent to it, run \`muster init --use NAME\`. \`muster init --print\` shows the choices.`,
  );
}

function hasProfile(home: Home): boolean {
  return Object.keys(loadConfig(home.config).config.profiles ?? {}).length > 0;
}

async function printConfig(use: string[] = []): Promise<void> {
  const known = await findOffers(process.env);
  process.stdout.write(configText(available(known), checked(use, known)));
}

/** With no `use`, it asks. */
async function writeConfig(home: Home, use: string[] | undefined): Promise<void> {
  // A faulty config is refused here, where its faults are told with their lines.
  loadConfig(home.config);
  const known = await findOffers(process.env);
  const chosen = use ? checked(use, known) : await choose(known);
  makeHome(home);
  const file = readConfigFile(home.config);
  const { text, profiles } = addOffers(file, available(known), chosen);
  if (text !== file.text) writeConfigFile(file, text);
  const next =
    profiles.length > 0
      ? `It uses ${list(profiles, profiles.length)}. Check it with \`muster doctor\`, then write "profile: ${profiles[0]}" in a plan.`
      : `It uses no agent yet. These are the choices:\n\n${menu(known)}\n\nTo use one, run \`muster init --use NAME\`.`;
  console.log(`${text === file.text ? "Nothing was changed in" : "Wrote"} ${home.config}\n${next}`);
}

function available(known: Offer[]): Offer[] {
  return known.filter(({ lacks }) => !lacks);
}

function checked(use: string[], known: Offer[]): string[] {
  const names = namesIn(use.join(" "));
  const objection = objectionTo(names, known);
  return objection ? refuseInput(objection) : names;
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
    refuseInput("\nNo config was written.");
  } finally {
    terminal.close();
  }
}

function objectionTo(names: string[], known: Offer[]): string | undefined {
  const offered = available(known).map(({ name }) => name);
  const name = names.find((each) => !offered.includes(each));
  if (name === undefined) return undefined;
  const meant = closest(
    name,
    known.map((offer) => offer.name),
  );
  const lacks = known.find((offer) => offer.name === meant)?.lacks;
  return lacks ? `There is no sign of "${meant}" here. ${lacks}` : noSuch("choice", name, offered);
}

function namesIn(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/[^\s,]+/g))];
}

function menu(known: Offer[]): string {
  const width = Math.max(...known.map(({ name }) => name.length));
  const row = ({ name, about, lacks }: Offer) => `  ${name.padEnd(width)}  ${lacks ?? about}`;
  const offers = available(known).map(row);
  const others = known.filter(({ lacks }) => lacks).map(row);
  return [...offers, ...(others.length > 0 ? ["\nThere is no sign of these here:\n", ...others] : [])].join("\n");
}
