import type { Config } from "../../board/config";
import { findProfile } from "../../board/profile";
import { Refusal } from "../../board/refusal";
import { refuseName } from "../../board/unknown-name";
import { editConfigText } from "../../config/edit/edit";
import { type ConfigFile, readConfigFile } from "../../config/edit/file";
import type { Change } from "../../config/edit/nodes";
import { policyOf } from "../../config/policy";
import type { Finding, Settings } from "../../contract/setup";
import type { Call, Handlers } from "../../operations/call";
import { offerHandlers } from "./offer-handlers";
import { addition, assignments, entryIn, type Noun, rewrite } from "./rewrite";
import { withoutQuotedSecrets } from "./secrets";
import { requireUnusedEndpoint, requireUnusedProfile } from "./uses";
import { type Section, sectionIn, viewOf } from "./view";

export const setupHandlers = {
  ...offerHandlers,

  getConfig: (_, { config }) => viewOf(readConfigFile(config.file)),

  setLimits: ({ version, set }, call) => apply(version, call, setting("limits", set)),
  setDelegation: ({ version, set }, call) => apply(version, call, setting("delegation", set)),
  setTemporal: ({ version, set }, call) => apply(version, call, setting("temporal", set)),
  setRetention: ({ version, set }, call) => apply(version, call, setting("retention", set)),

  addProfile: ({ version, name, set }, call) => apply(version, call, (file) => addition(file, "profile", name, set)),
  addEndpoint: ({ version, name, set }, call) => apply(version, call, (file) => addition(file, "endpoint", name, set)),
  addWebhook: ({ version, name, set }, call) => apply(version, call, (file) => addition(file, "webhook", name, set)),
  editProfile: ({ version, name, set }, call) => apply(version, call, editing("profile", name, set)),
  editEndpoint: ({ version, name, set }, call) => apply(version, call, editing("endpoint", name, set)),
  editWebhook: ({ version, name, set }, call) => apply(version, call, editing("webhook", name, set)),
  removeWebhook: ({ version, name }, call) => apply(version, call, removing("webhook", name)),

  removeEndpoint({ version, name }, call) {
    requireUnusedEndpoint(name, call.config.fresh());
    return apply(version, call, removing("endpoint", name));
  },

  removeProfile({ version, name }, call) {
    const board = call.store.boards.all().find(({ profile }) => profile === name);
    if (board) {
      const cause = `"${name}" is the usual profile of the board "${board.name}".`;
      throw new Refusal("wrong_state", `${cause} Give that board another first, under Settings.`);
    }
    requireUnusedProfile(name, call.config.fresh());
    return apply(version, call, removing("profile", name));
  },

  async testProfile({ name }, call) {
    const config = soundConfig(call);
    const profile = findProfile(policyOf(config), name);
    if (!profile) refuseName("profile", name, Object.keys(config.profiles ?? {}));
    const { checkProfiles } = await import("./checks/profiles");
    const checked = await checkProfiles([profile], { home: call.home, env: call.env, config: () => config });
    return report(checked.flatMap(({ findings }) => findings));
  },

  async testEndpoint({ name }, call) {
    const config = soundConfig(call);
    const known = Object.keys(config.endpoints ?? {});
    if (!known.includes(name)) refuseName("endpoint", name, known);
    const { checkEndpoint } = await import("./checks/endpoints");
    return report([await checkEndpoint(name, config, call.env)]);
  },
} satisfies Partial<Handlers>;

type Changes = (file: ConfigFile) => Change[];

function apply(version: string, call: Call, changes: Changes) {
  return rewrite(version, call, (file) => editConfigText(file.text, changes(file)));
}

function setting(section: Section, set: Settings): Changes {
  return (file) => {
    const { key, written } = sectionIn(file, section);
    return assignments([key], written, set);
  };
}

function editing(noun: Noun, name: string, set: Settings): Changes {
  return (file) => {
    const { path, written } = entryIn(file, noun, name);
    return assignments(path, written, set);
  };
}

function removing(noun: Noun, name: string): Changes {
  return (file) => [{ path: entryIn(file, noun, name).path, value: null }];
}

/** To pass the last good config would say nothing of the one in the file. */
function soundConfig({ config }: Call): Config {
  const current = config.fresh();
  if (config.faults.length === 0) return current;
  throw new Refusal("wrong_state", `The config is faulty. Mend it first.\n${config.faults.join("\n")}`);
}

function report(findings: Finding[]) {
  return { findings: findings.map(({ ok, text }) => ({ ok, text: withoutQuotedSecrets(text) })) };
}
