import { formatDollars, formatTokens } from "@/components/status/usage";
import { formatDuration } from "@/components/ui/time";
import { type AgentProgram, chainOf, type Profile } from "@/lib/board/profile";
import { sandboxOf } from "@/lib/board/sandbox";
import { list } from "@/lib/board/words";

export const PROGRAMS: Record<AgentProgram, string> = {
  claude: "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  opencode: "OpenCode",
};

export const PERMISSIONS: Record<NonNullable<Profile["permissions"]>, string> = {
  ask: "Asks you whenever its program wants permission",
  edits: "Edits its workspace freely, and asks you about the rest",
  all: "Does anything without asking",
};

const TOOLSETS = new Map([
  ["read", "read files"],
  ["write", "write files"],
  ["shell", "run commands"],
  ["delegate", "delegate"],
]);

export function kindInWords({ kind, agent }: Profile): string {
  if (kind === "acp") return agent ? PROGRAMS[agent] : "Other program";
  return { model: "Built-in agent", command: "Command", external: "External worker" }[kind];
}

interface Setting {
  key: keyof Profile;
  label: string;
  /** Null or empty when there is nothing to say. */
  value: string | null;
  code?: boolean;
}

export function settingsOf(profile: Profile): Setting[] {
  const { budgetTokens, budgetUsd, maxTurns, delegates, sequential } = profile;
  const time = (seconds: number | null) => (seconds === null ? null : formatDuration(seconds * 1000));
  const ownModel = profile.kind === "acp" ? "The program’s own choice" : null;
  return [
    { key: "command", label: "Command", value: profile.command, code: true },
    { key: "acp", label: "Program", value: profile.acp?.join(" ") ?? null, code: true },
    { key: "model", label: "Model", value: profile.model ?? ownModel },
    { key: "fallback", label: "Falls back to", value: chainInWords(profile) },
    { key: "tools", label: "Tools", value: toolsInWords(profile) },
    { key: "delegates", label: "Delegates to", value: delegates && (list(delegates, delegates.length) || "Nobody") },
    {
      key: "sequential",
      label: "Its children run",
      value:
        sequential === null ? null : sequential ? "One at a time, while it waits" : "Side by side, while it goes on",
    },
    { key: "permissions", label: "Permissions", value: permissionsInWords(profile) },
    { key: "sandbox", label: "Sandbox", value: sandboxInWords(profile) },
    { key: "prompt", label: "Prompt", value: profile.prompt },
    { key: "constraints", label: "Constraints", value: profile.constraints },
    { key: "maxTurns", label: "Turns", value: maxTurns === null ? null : `At most ${maxTurns}` },
    {
      key: "budgetTokens",
      label: "Token budget",
      value: budgetTokens === null ? null : `${formatTokens(budgetTokens)} for each card`,
    },
    {
      key: "budgetUsd",
      label: "Cost budget",
      value: budgetUsd === null ? null : `${formatDollars(budgetUsd)} for each card`,
    },
    { key: "queue", label: "Queue", value: profile.queue ?? null },
    { key: "proxy", label: "Proxy", value: profile.proxy },
    { key: "env", label: "Environment", value: profile.env.join(", ") },
    { key: "attempts", label: "Attempts", value: String(profile.attempts) },
    { key: "timeout", label: "Time limit", value: time(profile.timeout) },
    { key: "lease", label: "Lease", value: time(profile.lease) },
    { key: "stall", label: "Longest silence", value: time(profile.stall) },
  ];
}

function chainInWords({ model, fallback }: Profile): string | null {
  if (model === null) return null;
  return chainOf({ model, fallback }).slice(1).join(",\nthen ") || "No other model";
}

function toolsInWords({ kind, tools }: Profile): string | null {
  if (tools.length === 0) return kind === "model" ? "None" : null;
  const words = tools.map((tool) => TOOLSETS.get(tool) ?? `use ${tool}`);
  return `Can ${list(words, words.length)}`;
}

/** Until a run starts, it is not known whether the default is that of a confined program. */
function permissionsInWords({ permissions, sandbox, sources }: Profile): string | null {
  const isOpen = sources.permissions === "built-in" && sandbox !== false;
  return isOpen ? "Does anything in its sandbox without asking" : permissions && PERMISSIONS[permissions];
}

function sandboxInWords({ sandbox }: Pick<Profile, "sandbox">): string | null {
  if (sandbox === undefined) return null;
  const terms = sandboxOf({ sandbox });
  if (!terms) return "Off: it has all your rights";
  const { network, read = [], write = [] } = terms;
  const whole = (names: string[]) => list(names, names.length);
  const hosts = network ? (network.length > 0 ? `only ${whole(network)}` : "no host") : "any host";
  const more = read.length > 0 ? `, may also read ${whole(read)}` : "";
  return `Writes only ${whole(["its workspace", ...write])}${more}, and reaches ${hosts}`;
}
