import type { AgentProgram, Profile } from "../../board/profile";

interface Preset {
  title: string;
  /** The name of its executable. */
  program: string;
  args: string[];
  /** Pinned, because npm would otherwise choose by the version of Node, and that can be an old release. */
  package: string;
  install: string;
}

export const PRESETS: Record<AgentProgram, Preset> = {
  claude: preset("Claude Code", "@agentclientprotocol/claude-agent-acp@0.101.0", "claude-agent-acp"),
  codex: preset("Codex", "@agentclientprotocol/codex-acp@2.13.0", "codex-acp"),
  gemini: preset("Gemini CLI", "@google/gemini-cli@0.72.0", "gemini", "--acp"),
  opencode: preset("OpenCode", "opencode-ai@1.19.5", "opencode", "acp"),
};

/** What a profile starts, and how to get it. Installing a preset's program would not supply a profile's own. */
export function programOf({ agent, acp }: Profile): { argv: string[]; install: string | undefined } {
  const known = agent ? PRESETS[agent] : undefined;
  const argv = acp ?? (known ? [known.program, ...known.args] : []);
  return { argv, install: known && known.program === argv[0] ? known.install : undefined };
}

export function titleOf({ agent, acp }: Profile): string {
  return agent ? PRESETS[agent].title : `The program "${acp?.[0]}"`;
}

function preset(title: string, pinned: string, program: string, ...args: string[]): Preset {
  return { title, program, args, package: pinned, install: `npm install -g ${pinned}` };
}
