import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { OWNER } from "../../lib/board/event";
import { projectSchema } from "../../lib/board/project";
import { checked } from "../../lib/config/document/check";
import { readSource } from "../../lib/config/document/source";
import { parseConfig } from "../../lib/config/load";
import { policyOf } from "../../lib/config/policy";
import { designOf } from "../../lib/features/experiments/design";
import { openBoard } from "../support/board";
import { sound } from "../support/plans";
import { tempDir } from "../support/temp";
import { filesUnder, nodesIn, PAGES, ROOT, read } from "./pages";

/** The profiles that the manual takes its reader to have. */
const PROFILES = ["claude", "coder", "critic", "local", "researcher", "reviewer", "writer"];
const CONFIG = {
  profiles: Object.fromEntries(PROFILES.map((name) => [name, { agent: "claude", tools: ["delegate"] }])),
};
/** Likewise the directories, from a home in which the sample is saved under `plans`. */
const DIRECTORIES = ["app", "plans/hidden-tests"];

/** A block in one of these is no document of Muster's, unless it has the keys of one. */
const OTHER_LANGUAGES = ["", "text", "sh", "console", "json", "ts", "mermaid", "nginx", "yaml prometheus"];
const OWN_KEYS = /^(cards|phases|variants|profiles|endpoints|limits):/m;

const blocks = PAGES.flatMap((page) =>
  nodesIn(page, "code")
    .filter(({ lang, meta, value }) => !OTHER_LANGUAGES.includes([lang, meta].join(" ").trim()) || OWN_KEYS.test(value))
    .map(({ value, position }) => [`${page}:${position.start.line}`, value, undefined]),
);
const examples = filesUnder("examples", /\.(ya?ml|json)$/).map((path) => [path, read(path), join(ROOT, dirname(path))]);

test.each([...blocks, ...examples])("%s is accepted", (name, text, folder) => accept(name, text, folder));

test("the manual and the examples each have every kind of document", () => {
  for (const samples of [blocks, examples]) {
    const kinds = new Set(samples.map(([, text]) => kindOf(readSource(text).value)));
    kinds.delete("project file");
    expect([...kinds].sort()).toEqual(["config", "experiment", "plan", "saved plan"]);
  }
});

test.each([
  ["cards: [{ run: ls, atempts: 2 }]", "atempts"],
  ["{ inputs: { a: { defalt: 1 } }, cards: [{ run: ls }] }", "defalt"],
  ["{ measure: time, tasks: [{ goal: Go., check: ls }], variants: [{ name: a, template: mop }, { name: b }] }", "mop"],
  ["crads: [{ run: ls }]", "crads"],
])("a faulty sample is caught: %s", (text, typo) => expect(accept("sample", text)).rejects.toThrow(typo));

/** What is nothing else goes to the config's parser, which refuses any key that it does not know. */
function kindOf({ variants, inputs, source, cards, phases, setup, check }) {
  if (variants) return "experiment";
  if (inputs || source) return "saved plan";
  if (cards || phases) return "plan";
  return setup || check ? "project file" : "config";
}

async function accept(name, text, folder) {
  const document = readSource(text, name).value;
  const kind = kindOf(document);
  if (kind === "config") return expect(parseConfig(text, join(ROOT, name)).warnings).toEqual([]);
  if (kind === "project file") return checked(projectSchema, document);

  const home = readersHome();
  const base = folder ?? join(home, "plans");
  const policy = policyOf(CONFIG);
  if (kind === "plan") return sound(document, { config: CONFIG, policy, base, cwd: base });

  const { api, runtime } = await openBoard(CONFIG);
  if (kind === "saved plan") return api.savePlan({ name: "sample", plan: document, base });
  return designOf(document, base, policy, { ...runtime, actor: OWNER });
}

function readersHome() {
  const home = tempDir();
  for (const directory of DIRECTORIES) mkdirSync(join(home, directory), { recursive: true });
  vi.stubEnv("HOME", home);
  onTestFinished(() => vi.unstubAllEnvs());
  return home;
}
