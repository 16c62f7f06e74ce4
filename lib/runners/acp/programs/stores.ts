import type { AgentProgram } from "../../../board/profile";

/*
 * Where each program keeps its things, and what a confined one is given of them. It works in a folder of its card's,
 * which stands in for the user's. What is not named here, such as the user's own sessions, it never sees.
 */

export interface Store {
  /** Names the base, which is otherwise `usual` in the user's home. */
  variable: string;
  usual: string;
  /** The program's own folder, from the base. */
  folder: string;
  /** Other tools use the base too. Its stand-in has this name, and links to all their folders. */
  sharedAs?: string;
  /** Patterns for what it may read. No change to these reaches the user. */
  settings: string[];
  /** It reads those through the gateway too. */
  hasSettingsAlways?: true;
  /** Files of JSON. A change to their `RENEWED` fields reaches the user, and no other. */
  logins: string[];
}

/** A login can hold more than tokens: OpenCode's may name a server from which it takes its settings. */
export const RENEWED = /^((access|refresh|id)_?token|access|refresh|last_refresh|\w*expires(_?at)?|expiry_date)$/i;

const WRITTEN_BY_USER = ["*.md", "*.sh", "*.py", "*.js", "agents", "commands", "hooks", "rules", "scripts", "skills"];

export const STORES: Record<AgentProgram, Store[]> = {
  claude: [
    {
      variable: "CLAUDE_CONFIG_DIR",
      usual: ".claude",
      folder: ".",
      settings: [...WRITTEN_BY_USER, "*settings*.json", "policy-limits.json", "output-styles", "plugins"],
      logins: [".credentials.json"],
    },
    { variable: "CLAUDE_CONFIG_DIR", usual: ".", folder: ".", settings: [".claude.json"], logins: [] },
  ],
  codex: [
    {
      variable: "CODEX_HOME",
      usual: ".codex",
      folder: ".",
      settings: [...WRITTEN_BY_USER, "*.toml", ".env", "hooks.json", "prompts", "plugins"],
      logins: ["auth.json", ".credentials.json"],
    },
    { variable: "CODEX_SQLITE_HOME", usual: ".codex", folder: ".", settings: [], logins: [] },
  ],
  gemini: [
    {
      variable: "GEMINI_CLI_HOME",
      usual: ".",
      folder: ".gemini",
      settings: [
        ...WRITTEN_BY_USER,
        ...["settings.json", "trusted*.json", ".env", "extensions", "policies"],
        ...["gemini-credentials.json", "google_accounts.json", "installation_id"],
      ],
      logins: ["oauth_creds.json", "mcp-oauth-tokens.json"],
    },
  ],
  opencode: [
    {
      variable: "XDG_CONFIG_HOME",
      usual: ".config",
      folder: "opencode",
      sharedAs: "config",
      settings: ["*"],
      hasSettingsAlways: true,
      logins: [],
    },
    {
      variable: "XDG_DATA_HOME",
      usual: ".local/share",
      folder: "opencode",
      sharedAs: "data",
      settings: [],
      logins: ["auth.json", "mcp-auth.json"],
    },
  ],
};

/** These name more settings, which it reads where they are. */
export const MORE_SETTINGS = ["OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR"];

/** Of a program's settings, these can turn a cloud on. */
export const MAY_SWITCH = /^(settings\.json|opencode\.jsonc?|\.env)$/;

interface Cloud {
  /** Matches a variable, the profile's model, or a program's settings. */
  switches: Partial<Record<AgentProgram, RegExp>>;
  /** Its credentials, read-only because they can name a command to run. A `$` begins a variable's name. */
  paths: string[];
}

export const CLOUDS: Cloud[] = [
  {
    switches: {
      claude: /CLAUDE_CODE_USE_(BEDROCK|MANTLE|ANTHROPIC_AWS)\W+(1|true|yes|on)\b/i,
      opencode: /model\W+amazon-bedrock\//,
    },
    paths: ["$HOME/.aws", "$AWS_CONFIG_FILE", "$AWS_SHARED_CREDENTIALS_FILE", "$AWS_WEB_IDENTITY_TOKEN_FILE"],
  },
  {
    switches: {
      claude: /CLAUDE_CODE_USE_VERTEX\W+(1|true|yes|on)\b/i,
      gemini: /GOOGLE_GENAI_USE_(VERTEXAI|GCA)\W+true|"(vertex-ai|compute-default-credentials)"/,
      opencode: /model\W+google-vertex/,
    },
    paths: [
      "$GOOGLE_APPLICATION_CREDENTIALS",
      "$HOME/.config/gcloud/application_default_credentials.json",
      "$CLOUDSDK_CONFIG/application_default_credentials.json",
    ],
  },
];

/** What to do for a program that keeps its login in a keyring, which the sandbox closes. */
export const WITHOUT_KEYRING: Partial<Record<AgentProgram, string>> = {
  claude: 'set CLAUDE_CODE_OAUTH_TOKEN to what `claude setup-token` prints, and name it in the profile\'s "env"',
  codex: 'put `cli_auth_credentials_store = "file"` in its config.toml, and sign in again',
  gemini: 'sign in with GEMINI_FORCE_FILE_STORAGE=true, or name GEMINI_API_KEY in the profile\'s "env"',
};
