import { readFileSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { IMPORT_SIZES } from "../../board/profile-import";
import { spelling } from "../../config/document/check";
import { decodeText, expandTilde } from "../../system/files";
import type { Draft } from "./draft";
import type { Entry } from "./entry";
import type { HermesModels, Route } from "./hermes-models";
import { commandIn } from "./mcp-server";
import { addressIn, withoutKeys } from "./secrets";

const EVERY_TOOL = ["read", "write", "shell", "delegate"];

const TOOLSETS = new Map([
  ["file", ["read", "write"]],
  ["terminal", ["shell"]],
  ["delegation", ["delegate"]],
  ["debugging", ["read", "write", "shell"]],
  ["hermescli", EVERY_TOOL],
  ["all", EVERY_TOOL],
]);

/** What a Hermes profile takes from the rest of its file. */
export interface HermesContext {
  draft: Draft;
  models: HermesModels;
  /** The MCP servers' names in the file, and in the config. */
  servers: Map<string, string | undefined>;
  dir: string | undefined;
  route: Route;
  tools: string[];
  maxTurns?: number;
  timeout?: number;
}

/** The two layouts differ in what `toolsets: []` means. */
export function importHermesProfile(
  name: string,
  profile: Entry,
  emptyToolsets: "inherit" | "none",
  around: HermesContext,
): void {
  const worker =
    profile.get("acp_command") === undefined ? asBuiltIn(profile, emptyToolsets, around) : asProgram(profile, around);
  if (!worker) return;
  around.draft.addProfile(name, {
    description: profile.text("summary") ?? profile.text("description"),
    ...worker,
    timeout: around.timeout,
    proxy: addressIn(profile, "proxy")?.url,
    constraints:
      profile
        .items("constraints")
        ?.filter((item) => typeof item !== "object")
        .join("\n")
        .trim() || undefined,
    ...promptOf(profile, around.dir),
  });
  profile.listUnread();
}

export function toolsFor(toolsets: string[], owner: Entry, servers: HermesContext["servers"]): string[] {
  const found = toolsets.map(
    (name) => TOOLSETS.get(spelling(name)) ?? servers.get(name) ?? servers.get(name.replace(/^mcp-/, "")),
  );
  const lost = toolsets.filter((_, index) => !found[index]);
  if (lost.length > 0)
    owner.note("toolsets", `Muster has no tools for ${lost.join(", ")}. An MCP server can provide them.`);
  return [...new Set(found.flatMap((tools) => tools ?? []))];
}

function asBuiltIn(profile: Entry, emptyToolsets: "inherit" | "none", around: HermesContext) {
  const { models, draft, route, servers } = around;
  const model = models.referenceTo(models.routeOf(profile, route)) ?? standIn(profile, draft);
  if (!model) return undefined;
  const toolsets = profile.names("toolsets");
  const inherits = !toolsets || (toolsets.length === 0 && emptyToolsets === "inherit");
  return {
    model,
    fallback: models.chainOf(profile),
    tools: inherits ? around.tools : toolsFor(toolsets, profile, servers),
    maxTurns: profile.limit("max_iterations") || around.maxTurns,
  };
}

/** For a profile whose own model cannot be carried over. */
export function standIn(profile: Entry, draft: Draft): string | undefined {
  const model = draft.choices.model ?? draft.before.defaults?.model;
  const outcome = model ? `It runs on ${model} instead.` : "Left out. Name a model of yours to import it with.";
  profile.note("", `It has no model that Muster can reach. ${outcome}`);
  return model;
}

function asProgram(profile: Entry, { draft }: HermesContext) {
  const acp = commandIn(profile, "acp_command", "acp_args", draft);
  return acp && { acp, model: profile.text("model") };
}

function promptOf(profile: Entry, dir: string | undefined): { prompt?: string; promptFile?: string } {
  const [prompt, written] = [profile.text("system_prompt"), profile.text("system_prompt_file")];
  if (!written) return { prompt };
  const path = expandTilde(written);
  const promptFile = dir || isAbsolute(path) ? resolve(dir ?? "", path) : undefined;
  if (promptFile && isPrompt(promptFile)) {
    if (prompt) profile.note("system_prompt", "Left out, because the profile has a prompt file too.");
    return { promptFile };
  }
  profile.note(
    "system_prompt_file",
    'Left out: Muster found no text file there, or one with a key in it. Set "promptFile" yourself.',
  );
  return { prompt };
}

function isPrompt(path: string): boolean {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > IMPORT_SIZES.fileCharacters) return false;
    const text = decodeText(readFileSync(path));
    return withoutKeys(text) === text;
  } catch {
    return false;
  }
}
