import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import { isPlaceholder, looksRandom } from "./placeholders";

export interface Credential {
  /** Its offset in the text. */
  at: number;
  value: string;
  what: string;
}

/**
 * The first obeys `secretlint-disable`. The others miss a password with punctuation, and most kinds of address, so
 * `passwordsIn` stands in for them.
 */
const LEFT_OUT = /-(?:filter-comments|basicauth|database-connection-string)$/;
/** An AWS account's number is no secret, and comes with the rule that finds a key's id. */
const NOT_SECRET = "AWSAccountID";
const NAMES: Record<string, string> = { privatekey: "private key" };

/** Rules for the credentials that secretlint's rules miss. */
const MORE_RULES = [
  // Keys on elliptic curves, encrypted keys, and keys that are quoted line by line.
  { what: "private key", pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----.{0,200}?[A-Za-z0-9+/]{60,}/gs },
  // Keys of subscriptions and administrators, and keys of a length that secretlint's rules do not know.
  { what: "anthropic", pattern: /\bsk-ant-[a-z]{3,5}\d\d-[\w-]{40,}/g },
  { what: "openai", pattern: /\bsk-(?:proj|svcacct|admin)-[\w-]{40,}/g },
  { what: "openrouter", pattern: /\bsk-or-v1-[0-9a-f]{64}/g },
  { what: "google", pattern: /\bAIza[\w-]{35}(?![\w-])/g },
  { what: "pypi", pattern: /\bpypi-AgE[\w-]{50,}/g },
];

const LOGIN = /:\/\/([^\s:/@"'`]{0,100}):([^\s/@"'`]{6,200})@([\w.-]{1,200})/g;
const LOCAL_HOST = /^(?:[^.]+|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal|.*\.(?:test|invalid|example|localhost))$/;
const WORDS = /^(?:[a-z_-]+|[A-Z_]+)$/;

export async function credentialsIn(text: string, path: string): Promise<Credential[]> {
  const more = MORE_RULES.flatMap(({ what, pattern }) =>
    [...text.matchAll(pattern)].map(({ index, 0: value }) => ({ at: index, value, what })),
  );
  const tokens = [...(await bySecretlint(text, path)), ...more].filter(({ value }) => !isPlaceholder(value));
  return [...tokens, ...passwordsIn(text)].sort((one, other) => one.at - other.at);
}

/** The rules are run without secretlint's core, which takes quadratic time over a file's findings. */
async function bySecretlint(content: string, filePath: string): Promise<Credential[]> {
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  // Given a file's extension, one rule would read that file from the disk.
  const source = { content, filePath: filePath || "text", ext: "", contentType: "text" } as SecretLintSourceCode;
  const found: Credential[] = [];
  for (const { meta, create } of rules) {
    if (LEFT_OUT.test(meta.id)) continue;
    const name = meta.id.replace(/^.*-rule-/, "");
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (id, data) => ({ message: "", messageId: String(id), data }),
      ignore: () => {},
      report: ({ message, range: [at, end] }) => {
        if (message.messageId === NOT_SECRET) return;
        // Some ranges start at the name before the value, and so stop short of its end.
        const said = Object.values(message.data ?? {}).find((each) => String(each).length === end - at);
        found.push({ at, value: String(said ?? content.slice(at, end)), what: NAMES[name] ?? name });
      },
    };
    await create(context, { enableIDScanRule: true }).file?.(source);
  }
  return found;
}

/** Examples and tests are full of addresses whose password is a plain word, or whose server is a throwaway. */
function passwordsIn(text: string): Credential[] {
  return [...text.matchAll(LOGIN)].flatMap(({ index, 0: value, 1: user, 2: password = "", 3: host = "" }) => {
    const isPlain = LOCAL_HOST.test(host) ? !looksRandom(password) : WORDS.test(password);
    if (isPlain || password === user || isPlaceholder(password)) return [];
    return { at: index, value, what: "password in a URL" };
  });
}
