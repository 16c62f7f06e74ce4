import { isDeepStrictEqual } from "node:util";
import { type Config, configSchema } from "../../board/config";
import { name as nameOf } from "../../board/fields";
import { SIZES } from "../../board/limits";
import { BUILT_IN_TOOLS } from "../../board/profile";
import type { ImportChoices, ImportFindings } from "../../board/profile-import";
import { Refusal } from "../../board/refusal";
import { shorten } from "../../board/words";
import { checkConfig } from "../../config/check-config";
import { check } from "../../config/document/check";
import type { Tell } from "./entry";
import { commandHoldsKey, withoutKeys } from "./secrets";

type Settings = Record<string, unknown>;
type Section = "profiles" | "endpoints" | "mcpServers" | "defaults" | "delegation";

const MOST_ENTRIES = 1_000;

/** What an import would add to a config, and what it has to say about the rest. */
export class Draft {
  /** The file that is being read. */
  file = "";
  readonly findings: ImportFindings = { profiles: [], clashes: [], notes: [], commands: [], variables: [] };
  readonly additions: { section: Section; name: string; value: unknown }[] = [];
  /** As it would be with the additions. */
  readonly config: Config;

  constructor(
    readonly before: Config,
    readonly choices: ImportChoices,
  ) {
    this.config = structuredClone(before);
  }

  readonly tell: Tell = (about, text) => {
    const note = { file: this.file, about: shorten(withoutKeys(about), 600), text: withoutKeys(text) };
    if (!this.findings.notes.slice(-100).some((each) => isDeepStrictEqual(each, note))) this.findings.notes.push(note);
  };

  /** Whether the command may be copied. It is listed either way, unless that would show a key. */
  consents(about: string, command: string): boolean {
    if (commandHoldsKey(command)) {
      this.tell(about, 'Left out, because its command seems to hold a key. Add it yourself, with the key in "env".');
      return false;
    }
    this.findings.commands.push({ file: this.file, about: withoutKeys(about), command });
    if (!this.choices.allowCommands) this.tell(about, "Left out, because commands were not allowed.");
    return this.choices.allowCommands === true;
  }

  needs(name: string, reason: string): void {
    if (this.findings.variables.every((each) => each.name !== name)) this.findings.variables.push({ name, reason });
  }

  addProfile(name: string, written: Settings): undefined {
    const settings = this.sifted("profiles", name, written);
    if (!settings) return;
    if (this.findings.profiles.some((each) => each.name === name)) {
      return this.tell(name, "Left out, because this import has an earlier profile of that name. Rename one.");
    }
    // Whom it delegates to may come later in the import.
    const [fault] = checkConfig({
      ...this.config,
      defaults: undefined,
      profiles: { [name]: { ...settings, delegates: [] } },
    });
    if (fault) return this.tell(name, `Left out. ${fault.message}`);
    this.findings.profiles.push({ name, outcome: this.set("profiles", name, settings) });
  }

  /** Returns the server's name. Other profiles may rely on an existing server, so a different one gets a new name. */
  addServer(section: "endpoints" | "mcpServers", wanted: string, written: Settings): string | undefined {
    const stem = wanted.replaceAll("/", "-");
    const settings = this.sifted(section, stem, written);
    if (!settings) return undefined;
    const known: Record<string, Settings> = this.config[section] ?? {};
    const identity = (each: Settings) => [each.api ?? "openai", each.url, each.keyEnv, each.command, each.env];
    const same = Object.entries(known).find(([, each]) => isDeepStrictEqual(identity(each), identity(settings)));
    if (same) return same[0];
    let name = stem;
    for (let n = 2; name in known || BUILT_IN_TOOLS.includes(name); n++) name = `${stem.slice(0, 190)}-${n}`;
    if (name !== stem) this.tell(`${section}.${stem}`, `That name is taken, so this one is "${name}".`);
    this.set(section, name, settings);
    return name;
  }

  /** Never overwrites unless it was asked to, and says so when it does. */
  set(section: Section, name: string, value: unknown): ImportFindings["profiles"][number]["outcome"] {
    const known: Settings = this.config[section] ?? {};
    const old = Object.hasOwn(known, name) ? known[name] : undefined;
    if (value === undefined || isDeepStrictEqual(asWritten(old), value)) return "unchanged";
    if (old !== undefined) this.findings.clashes.push(`${section}.${name}`);
    if (old !== undefined && !this.choices.replace) {
      this.tell(`${section}.${name}`, "The config already has a different one, which is kept.");
      return "kept";
    }
    if (old !== undefined) this.tell(`${section}.${name}`, "It replaces the one in the config.");
    if (this.additions.length >= MOST_ENTRIES) {
      throw new Refusal("too_large", `These files have over ${MOST_ENTRIES} entries. Import fewer at a time.`);
    }
    Object.assign(this.config, { [section]: { ...known, [name]: value } });
    this.additions.push({ section, name, value });
    return old === undefined ? "added" : "replaced";
  }

  /** Call this once every profile has been added. */
  dropUnknownDelegates(): void {
    const profiles = this.config.profiles ?? {};
    for (const [name, profile] of Object.entries(profiles)) {
      const unknown = profile.delegates?.filter((other) => !Object.hasOwn(profiles, other)) ?? [];
      if (unknown.length === 0) continue;
      profile.delegates = profile.delegates?.filter((other) => !unknown.includes(other));
      this.tell(name, `It cannot delegate to ${unknown.join(", ")}: there is no such profile.`);
    }
  }

  /** The settings that the config's schema accepts, with no key in their texts. */
  private sifted(
    section: "profiles" | "endpoints" | "mcpServers",
    name: string,
    written: Settings,
  ): Settings | undefined {
    if (
      nameOf(SIZES.keyCharacters).safeParse(name).data !== name ||
      name in {} ||
      name === "<<" ||
      withoutKeys(name) !== name
    ) {
      return this.tell(name, "Left out, because that cannot be a name. Rename it.");
    }
    const given = Object.entries(written).flatMap(([key, value]) => {
      const safe = typeof value === "string" ? withoutKeys(value) : value;
      if (safe !== value) this.tell(`${name}.${key}`, "Something in it looks like a key, and is replaced by •••.");
      return value === undefined ? [] : [[key, safe]];
    });
    const { value, faults } = check(configSchema.shape[section].unwrap().valueType, Object.fromEntries(given));
    const [fault] = faults;
    if (fault) return this.tell(name, `Left out. ${fault.message}`);
    // In the order given, which puts a long prompt last.
    return { ...Object.fromEntries(given), ...value };
  }
}

/** The loader puts the text of a `promptFile` beside it. */
function asWritten(old: unknown): unknown {
  if (typeof old !== "object" || old === null || !("promptFile" in old)) return old;
  return Object.fromEntries(Object.entries(old).filter(([key]) => key !== "prompt"));
}
