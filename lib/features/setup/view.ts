import { configSchema } from "../../board/config";
import { isMapping, spelling } from "../../config/document/check";
import { readSource } from "../../config/document/source";
import { keyIn } from "../../config/edit/edit";
import type { ConfigFile } from "../../config/edit/file";
import { type ConfigView, HIDDEN, type Settings } from "../../contract/setup";
import { withoutSecrets } from "./secrets";

export type Section = "limits" | "delegation" | "retention" | "temporal" | "profiles" | "endpoints" | "webhooks";

const { shape } = configSchema;
const KEYS: Record<Section, string[]> = {
  limits: Object.keys(shape.limits.unwrap().shape),
  delegation: Object.keys(shape.delegation.unwrap().shape),
  temporal: Object.keys(shape.temporal.unwrap().shape),
  retention: Object.keys(shape.retention.unwrap().shape),
  profiles: Object.keys(shape.profiles.unwrap().valueType.shape),
  endpoints: Object.keys(shape.endpoints.unwrap().valueType.shape),
  webhooks: Object.keys(shape.webhooks.unwrap().valueType.shape),
};

/** It is made from the file and not from the config in force, so that "10m" stays "10m" and a fault can be mended. */
export function viewOf(file: ConfigFile): ConfigView {
  const entries = (section: Section) =>
    Object.entries(sectionIn(file, section).written).map(([name, entry]) => ({
      name,
      settings: shown(section, entry),
    }));
  const settings = (section: Section) => shown(section, sectionIn(file, section).written);
  return {
    path: file.path,
    version: file.version,
    limits: settings("limits"),
    delegation: settings("delegation"),
    temporal: settings("temporal"),
    retention: settings("retention"),
    profiles: entries("profiles"),
    endpoints: entries("endpoints"),
    webhooks: entries("webhooks"),
  };
}

export function sectionIn({ text, path }: ConfigFile, section: Section): { key: string; written: Settings } {
  const { value } = readSource(text, path);
  const key = keyIn(value, section);
  const written = isMapping(value) && value[key];
  return { key, written: isMapping(written) ? written : {} };
}

/** An unknown key is left out, because it may well be an "apiKey". */
function shown(section: Section, written: unknown): Settings {
  const known = Object.entries(isMapping(written) ? written : {}).flatMap(([key, value]) =>
    KEYS[section].filter((each) => spelling(each) === spelling(key)).map((each) => [each, value]),
  );
  const settings = withoutSecrets(Object.fromEntries(known));
  // Whoever has a webhook's address can post to it, so all of it is a secret.
  return section === "webhooks" && "url" in settings ? { ...settings, url: HIDDEN } : settings;
}
