import { stripVTControlCharacters } from "node:util";
import { RequestError } from "@agentclientprotocol/sdk/unstable";
import type { Profile } from "../../board/profile";
import { messageOf } from "../../board/refusal";
import type { Outcome } from "../../board/run";
import { sandboxOf } from "../../board/sandbox";
import { shorten } from "../../board/words";
import { fieldsOf } from "../../gateway/request-body";
import type { ProcessEnd } from "../../system/processes/protocol";
import { titleOf } from "./presets";
import { WITHOUT_KEYRING } from "./programs/stores";

type ProviderSignal = "usage_limit" | "signed_out" | "outage";

/** ACP's own code for a missing login, and the HTTP statuses that Gemini CLI gives as codes. Its 500 means anything. */
const BY_CODE: Record<number, ProviderSignal> = {
  [RequestError.authRequired().code]: "signed_out",
  401: "signed_out",
  429: "usage_limit",
  503: "outage",
};

/** Claude Code's `errorKind`, Codex's `codexErrorInfo` and OpenCode's `errorName`. */
const BY_KIND: Record<string, ProviderSignal> = {
  rate_limit: "usage_limit",
  billing_error: "usage_limit",
  usageLimitExceeded: "usage_limit",
  authentication_failed: "signed_out",
  overloaded: "outage",
  server_error: "outage",
  // Any refusal by OpenCode's provider. It may be of this card's request alone, so it must not rest the whole login.
  APIError: "outage",
};

/** What an error says of the program's provider, by its code and its data. Its words may be a model's, so never count. */
export function signalOf(error: unknown): ProviderSignal | undefined {
  if (!(error instanceof RequestError)) return undefined;
  const { errorKind, codexErrorInfo, errorName } = fieldsOf(error.data);
  return BY_CODE[error.code] ?? BY_KIND[String(errorKind ?? codexErrorInfo ?? errorName)];
}

/** When a usage limit is lifted, if the error says. Programs count it in seconds. */
export function resetIn(error: unknown): number | undefined {
  const { resetsAt } = fieldsOf(error instanceof RequestError ? error.data : undefined);
  return typeof resetsAt === "number" ? resetsAt * 1000 : undefined;
}

/** An error's message is often only "Internal error", with the cause in its data. */
export function causeOf(error: unknown): string {
  const { message, details } = fieldsOf(error instanceof RequestError ? error.data : undefined);
  const parts = [messageOf(error), message ?? details].filter((part) => typeof part === "string");
  return shorten([...new Set(parts)].join(": ").replace(/^Internal error: /, ""), 2000);
}

/** The outcome of a program that ended by itself, or never started. */
export function outcomeOfEnd(end: ProcessEnd, title: string, install: string | undefined): Outcome | undefined {
  if (end.kind === "stopped") return undefined;
  if (end.kind === "lost") return { kind: "interrupted", reason: `${title} lost Muster's helper process.` };
  if (end.kind === "not_started") {
    const fix = install ? `Install it with \`${install}\`` : 'Install it, or correct the profile\'s "acp"';
    const problem = end.missing
      ? `is not installed, or not on Muster's PATH. ${fix}`
      : `cannot start (${end.error}). Mend that`;
    return needsAttention(`${title} ${problem}.`);
  }
  const how = end.signal ?? `exit code ${end.code}`;
  const lastWords = stripVTControlCharacters(end.stderr).trim();
  return { kind: "failed", error: `${title} ended (${how}) before it had concluded its card.\n${lastWords}`.trim() };
}

export function signedOut(profile: Profile, cause: string): string {
  const problem = `${titleOf(profile)} is not signed in (${cause}). Sign in to it in a terminal.`;
  const fix = profile.agent
    ? WITHOUT_KEYRING[profile.agent]
    : "keep it in a file, and put `sandbox: { write: [ITS_FOLDER] }` in its profile";
  if (!fix || !sandboxOf(profile)) return problem;
  return `${problem} If you have, its login may be in a keyring, which the sandbox closes: ${fix}.`;
}

export function unanswered(profile: Profile, cause: string): Outcome {
  return { kind: "deferred", reason: `${titleOf(profile)} got no answer from its provider (${cause}).` };
}

export function needsAttention(problem: string): Outcome {
  return { kind: "blocked", on: "attention", question: `${problem} Then retry.` };
}
