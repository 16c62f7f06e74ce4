import picomatch from "picomatch";
import type { AgentProgram, Profile } from "../../../board/profile";
import { sandboxOf } from "../../../board/sandbox";

/* These say where a login is, and none is itself a secret. A `*` stands for any part of a name. */

/** Not for a confined program, because D-Bus can start a process outside the sandbox. */
const KEYRING = ["DBUS_SESSION_BUS_ADDRESS"];
const AWS = [
  "AWS_PROFILE",
  "AWS_REGION",
  "AWS_DEFAULT_REGION",
  "AWS_CONFIG_FILE",
  "AWS_SHARED_CREDENTIALS_FILE",
  "AWS_ROLE_ARN",
  "AWS_WEB_IDENTITY_TOKEN_FILE",
];
const GOOGLE_CLOUD = [
  "GOOGLE_APPLICATION_CREDENTIALS",
  "GOOGLE_CLOUD_PROJECT",
  "GOOGLE_CLOUD_PROJECT_ID",
  "GOOGLE_CLOUD_LOCATION",
  "GCLOUD_PROJECT",
  "CLOUDSDK_CONFIG",
];
const CLAUDE_SWITCHES = "CLAUDE_CODE_USE_*";
const GEMINI_SWITCHES = "GOOGLE_GENAI_USE_*";

export const OF_PROGRAM: Record<AgentProgram, string[]> = {
  claude: [
    "CLAUDE_CONFIG_DIR",
    CLAUDE_SWITCHES,
    "CLAUDE_CODE_SKIP_*_AUTH",
    "ANTHROPIC_*_BASE_URL",
    "ANTHROPIC_VERTEX_PROJECT_ID",
    "ANTHROPIC_FOUNDRY_RESOURCE",
    "CLOUD_ML_REGION",
    "VERTEX_REGION_CLAUDE_*",
    // Each cloud has its own names for the models.
    "ANTHROPIC_MODEL",
    "ANTHROPIC_DEFAULT_*_MODEL",
    "ANTHROPIC_SMALL_FAST_MODEL*",
    ...AWS,
    ...GOOGLE_CLOUD,
  ],
  codex: ["CODEX_HOME", "CODEX_SQLITE_HOME"],
  gemini: ["GEMINI_CLI_HOME", GEMINI_SWITCHES, ...GOOGLE_CLOUD],
  opencode: ["OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR", "VERTEX_LOCATION", ...AWS, ...GOOGLE_CLOUD],
};

/** The names in this environment by which a program finds its own login. */
export function loginVariables(profile: Profile, env: NodeJS.ProcessEnv): string[] {
  const isLogin = picomatch([
    ...(sandboxOf(profile) ? [] : KEYRING),
    ...(profile.agent ? OF_PROGRAM[profile.agent] : []),
  ]);
  return Object.keys(env).filter((name) => isLogin(name));
}

/** The names in this environment that would send a program to a cloud, whatever address it is given. */
export function cloudSwitches(env: Record<string, string>): string[] {
  return Object.keys(env).filter((name) => picomatch.isMatch(name, [CLAUDE_SWITCHES, GEMINI_SWITCHES]));
}
