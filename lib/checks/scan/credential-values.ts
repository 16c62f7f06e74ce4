import { secretsOfVariable } from "../../config/secrets";
import { isEnvFile, namesCredentials } from "../../workspaces/secrets/names";
import { isPlaceholder, looksRandom } from "./placeholders";
import type { Credential } from "./rules";

/** `NAME=value`, `name: value` or `"name": "value"`. A long line of JSON has many. */
const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,100})["']?[ \t]*[=:][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"'{[]\S*))/g;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential/i;
const COMMENT = /^\s*(?:#|;|$)/;

/** Such files also hold settings, translations and templates. */
const OF_SETTINGS = /(?:\.(?:json|ya?ml|toml|tfvars|tfstate|backup|cnf)|config|credentials|\.(?:npmrc|pypirc|s3cfg))$/i;
/** By convention, this is one person's own. */
const PERSONAL = /\.local$/i;

/** Finds values that no rule recognises, but that count as credentials because of the name of their file. */
export function valuesOfCredentialFile(text: string, path: string): Credential[] {
  if (!namesCredentials(path)) return [];
  const holdsSecret = judgeOf(path, text);
  const found: Credential[] = [];
  let at = 0;
  for (const line of text.split("\n")) {
    if (!COMMENT.test(line) && holdsSecret(line)) found.push({ at, value: line.trim(), what: "file of credentials" });
    at += line.length + 1;
  }
  return found;
}

function judgeOf(path: string, text: string): (line: string) => boolean {
  if (OF_SETTINGS.test(path)) return assigns((name, value) => SECRET_NAME.test(name) && isMadeUp(name, value));
  if (!isEnvFile(path)) {
    // Most of these are certificates, and the rules know a private key.
    const isPem = /\.pem$/i.test(path) || text.includes("-----BEGIN ");
    return (line) => !isPem && !isPlaceholder(line);
  }
  if (PERSONAL.test(path)) return assigns(() => true);
  return assigns(
    (name, value) =>
      isMadeUp(name, value) || (SECRET_NAME.test(name) && secretsOfVariable(name, value).includes(value)),
  );
}

/** Addresses are left to the rules. */
function isMadeUp(name: string, value: string): boolean {
  return looksRandom(value) && !value.includes("://") && secretsOfVariable(name, value).length > 0;
}

function assigns(isSecret: (name: string, value: string) => boolean): (line: string) => boolean {
  return (line) =>
    [...line.matchAll(ASSIGNMENT)].some(([, name = "", double, single, bare]) => {
      const value = double ?? single ?? bare ?? "";
      return value !== "" && !isPlaceholder(value) && isSecret(name, value);
    });
}
