import { exemptHosts, hostOf, LOOPBACK, PROXY_VARIABLES, proxyVariable } from "../config/proxy";

/** Each tool has a name of its own for the authorities that it trusts. */
export const PASSED_ON = [
  "SSL_CERT_FILE",
  "SSL_CERT_DIR",
  "NODE_EXTRA_CA_CERTS",
  "NODE_USE_SYSTEM_CA",
  "NODE_USE_ENV_PROXY",
  "REQUESTS_CA_BUNDLE",
  "CURL_CA_BUNDLE",
  "GIT_SSL_CAINFO",
  "GIT_SSL_CAPATH",
  "AWS_CA_BUNDLE",
  "CARGO_HTTP_CAINFO",
  "CLOUDSDK_CORE_CUSTOM_CA_CERTS_FILE",
  "CODEX_CA_CERTIFICATE",
  "DENO_CERT",
  "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH",
  "NIX_SSL_CERT_FILE",
  "NPM_CONFIG_CAFILE",
  "npm_config_cafile",
  "PIP_CERT",
];

/**
 * What a process needs in order to reach the network as Muster does. A `configured` proxy outranks the environment's.
 * Muster's own address is exempt, or a run's token would go to the proxy.
 */
export function networkVariables(
  env: NodeJS.ProcessEnv,
  configured: string | undefined,
  ownUrl: string | undefined,
): Record<string, string> {
  const proxies = PROXY_VARIABLES.map((name) => [name, configured ?? proxyVariable(name, env)?.address] as const);
  const exempt = new Set([...exemptHosts(env), ...LOOPBACK, ...(ownUrl ? [hostOf(new URL(ownUrl))] : [])]);
  // Most programs take a `*` only if it stands alone.
  const routing = [...proxies, ["NO_PROXY", exempt.has("*") ? "*" : [...exempt].join()] as const];
  const variables = [
    // Most agent programs are Node's, which ignores SSL_CERT_FILE.
    ["NODE_EXTRA_CA_CERTS", env.SSL_CERT_FILE],
    ...PASSED_ON.map((name) => [name, env[name]]),
    // Programs differ in which case they read.
    ...routing.flatMap(([name, value]) => [name, name.toLowerCase()].map((spelling) => [spelling, value])),
  ];
  return Object.fromEntries(variables.filter(([, value]) => value));
}
