import type { Config } from "../../board/config";
import { findProfile } from "../../board/profile";
import { Refusal, refuseFaults } from "../../board/refusal";
import { refuseName } from "../../board/unknown-name";
import { editConfigText } from "../../config/edit/edit";
import { type ConfigFile, readConfigFile } from "../../config/edit/file";
import type { Change } from "../../config/edit/nodes";
import { policyOf } from "../../config/policy";
import type { Finding, Settings } from "../../contract/setup";
import type { Call, Handlers } from "../../operations/call";
import { idleKeys } from "./idle-keys";
import { offerHandlers } from "./offer-handlers";
import { addition, assignments, entryIn, type Noun, rewrite, soundIn } from "./rewrite";
import { withoutQuotedSecrets } from "./secrets";
import { type Named, requireUnused, usesOf } from "./uses";
import { type Section, sectionIn, viewOf } from "./view";

export const setupHandlers = {
  ...offerHandlers,

  getConfig: (_, { config }) => viewOf(readConfigFile(config.file)),

  setLimits: (edit, call) => apply(edit, call, setting("limits", edit.set)),
  setDelegation: (edit, call) => apply(edit, call, setting("delegation", edit.set)),
  setTemporal: (edit, call) => apply(edit, call, setting("temporal", edit.set)),
  setRetention: (edit, call) => apply(edit, call, setting("retention", edit.set)),

  addProfile: (edit, call) => apply(edit, call, adding("profile", edit)),
  addEndpoint: (edit, call) => apply(edit, call, adding("endpoint", edit)),
  addWebhook: (edit, call) => apply(edit, call, adding("webhook", edit)),
  editProfile: (edit, call) => apply(edit, call, editing("profile", edit)),
  editEndpoint: (edit, call) => apply(edit, call, editing("endpoint", edit)),
  editWebhook: (edit, call) => apply(edit, call, editing("webhook", edit)),
  removeWebhook: (edit, call) => apply(edit, call, removing("webhook", edit)),

  listProfileUses: ({ name }, call) => ({ uses: usesOf("profile", name, call) }),
  listEndpointUses: ({ name }, call) => ({ uses: usesOf("endpoint", name, call) }),
  removeProfile: (edit, call) => apply(edit, call, removingUnused("profile", edit, call)),
  removeEndpoint: (edit, call) => apply(edit, call, removingUnused("endpoint", edit, call)),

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

interface EntryEdit {
  name: string;
  set: Settings;
}

function apply({ version, strict }: { version: string; strict?: boolean }, call: Call, changesTo: Changes) {
  return rewrite(version, call, (file) => {
    const changes = changesTo(file);
    const text = editConfigText(file.text, changes);
    if (strict) refuseFaults(idleKeys(call.config.fresh(), soundIn(text, file.path), changes));
    return text;
  });
}

function setting(section: Section, set: Settings): Changes {
  return (file) => {
    const { key, written } = sectionIn(file, section);
    return assignments([key], written, set);
  };
}

function adding(noun: Noun, { name, set }: EntryEdit): Changes {
  return (file) => addition(file, noun, name, set);
}

function editing(noun: Noun, { name, set }: EntryEdit): Changes {
  return (file) => {
    const { path, written } = entryIn(file, noun, name);
    return assignments(path, written, set);
  };
}

function removing(noun: Noun, { name }: { name: string }): Changes {
  return (file) => [{ path: entryIn(file, noun, name).path, value: null }];
}

function removingUnused(noun: Named, { name, force = false }: { name: string; force?: boolean }, call: Call): Changes {
  return (file) => {
    const changes = removing(noun, { name })(file);
    requireUnused(noun, name, force, call);
    return changes;
  };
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
