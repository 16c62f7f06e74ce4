import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

/** From the user's home. Shells' start-up files and histories are here because people export their keys in them. */
const IN_HOME = [
  ...[".ssh", ".gnupg", ".netrc", ".authinfo", ".password-store", ".pki", ".Xauthority", ".1password", ".env"],
  ...[".git-credentials", ".git-credential-cache", ".cache/git/credential", ".hgrc", ".subversion/auth"],
  ...[".aws", ".azure", ".oci", ".kube", ".docker", ".colima", ".lima", ".orbstack", ".rd", ".boto", ".s3cfg"],
  ...[
    ".vault-token",
    ".terraformrc",
    ".terraform.d/credentials.tfrc.json",
    ".pulumi/credentials.json",
    ".fly/config.yml",
  ],
  ...[".pgpass", ".my.cnf", ".mylogin.cnf", ".databrickscfg", ".snowflake", ".kaggle", ".sentryclirc"],
  ...[".npmrc", ".yarnrc.yml", ".pypirc", ".gem/credentials", ".bundle/config", ".composer/auth.json"],
  ...[".cargo/credentials", ".cargo/credentials.toml", ".m2/settings.xml", ".m2/settings-security.xml"],
  ...[".gradle/gradle.properties", ".gradle/daemon", ".cache/huggingface/token", ".huggingface", ".ollama/id_ed25519"],
  ...[".claude", ".claude.json", ".codex", ".gemini", ".copilot", ".cursor", ".continue", ".hermes", ".muster"],
  ...[".bashrc", ".bash_profile", ".profile", ".zshrc", ".zshenv", ".zprofile"],
  ...[".bash_history", ".zsh_history", ".python_history", ".node_repl_history", ".psql_history", ".mysql_history"],
  ...[".mozilla", ".thunderbird", "snap/firefox", "snap/chromium", ".var/app"],
  ...["Library/Keychains", "Library/Cookies", "Library/Safari", "Library/Group Containers"],
  ...["Google/Chrome", "Firefox", "BraveSoftware", "Microsoft Edge"].map(
    (name) => `Library/Application Support/${name}`,
  ),
];
const IN_CONFIG = [
  ...[
    "gh",
    "hub",
    "glab-cli",
    "git/credentials",
    "github-copilot",
    "gcloud",
    "doctl",
    "hcloud",
    "rclone",
    "op",
    "sops",
  ],
  ...["containers/auth.json", "pypoetry/auth.toml", "composer/auth.json", "netlify", ".wrangler", "stripe", "fish"],
  ...["google-chrome", "chromium", "BraveSoftware", "microsoft-edge", "Slack", "Code", "opencode"],
];
const IN_DATA = ["keyrings", "kwalletd", "opencode", "com.vercel.cli", "fish"];

/** These variables say that a store, or the socket of an agent that holds keys, is somewhere else. */
const MOVED_BY = [
  ...[
    "SSH_AUTH_SOCK",
    "GNUPGHOME",
    "NETRC",
    "XAUTHORITY",
    "DOCKER_HOST",
    "DOCKER_CONFIG",
    "CONTAINER_HOST",
    "KUBECONFIG",
  ],
  ...["AWS_SHARED_CREDENTIALS_FILE", "AWS_WEB_IDENTITY_TOKEN_FILE", "AZURE_CONFIG_DIR", "GH_CONFIG_DIR"],
  ...["GOOGLE_APPLICATION_CREDENTIALS", "CLOUDSDK_CONFIG", "CLAUDE_CONFIG_DIR", "CODEX_HOME"],
];

/** What root could read. */
const OF_SYSTEM = ["/etc/shadow", "/etc/gshadow", "/etc/ssl/private", "/etc/ssh"];

export function userHome({ HOME }: NodeJS.ProcessEnv): string {
  return HOME || homedir();
}

/** Where people usually keep keys and logins. Most of these paths will not exist. */
export function credentialStores(env: NodeJS.ProcessEnv): string[] {
  const home = userHome(env);
  const under = (dirs: (string | undefined)[], names: string[]) =>
    dirs.flatMap((dir) => (dir ? names.map((name) => join(dir, name)) : []));
  const moved = MOVED_BY.flatMap((name) => env[name]?.replace(/^unix:\/\//, "").split(delimiter) ?? []);
  return [
    ...under([home], IN_HOME),
    ...under([join(home, ".config"), env.XDG_CONFIG_HOME], IN_CONFIG),
    ...under([join(home, ".local/share"), env.XDG_DATA_HOME], IN_DATA),
    ...under([env.CARGO_HOME], ["credentials", "credentials.toml"]),
    ...under([env.GEMINI_CLI_HOME], [".gemini"]),
    ...moved.filter((path) => isAbsolute(path) && path !== home),
    ...OF_SYSTEM,
  ];
}
