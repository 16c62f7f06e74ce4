import type { FieldSpec } from "@/components/setup/form/fields";
import { DEFAULTS } from "@/lib/board/limits";

export const TEMPORAL: FieldSpec[] = [
  { key: "address", label: "Address", placeholder: "127.0.0.1:7233", required: true },
  { key: "namespace", label: "Namespace", placeholder: "default" },
  {
    key: "heartbeat",
    label: "Longest silence",
    type: "number",
    placeholder: `${DEFAULTS.heartbeat}s`,
    hint: "A machine that is silent for longer loses its runs.",
  },
  { key: "gitRemote", label: "Git remote", placeholder: "origin", hint: "Worktrees travel through it." },
  { key: "keyEnv", label: "Variable with the API key", hint: "Its name. The key itself is never stored." },
  {
    key: "tls",
    label: "TLS",
    type: "flag",
    options: { "": "With a key or a certificate", true: "Always", false: "Never" },
  },
  { key: "caFile", label: "File with the authority’s certificate" },
  { key: "serverName", label: "Name in the server’s certificate" },
  { key: "certFile", label: "File with this machine’s certificate" },
  { key: "keyFile", label: "File with its private key" },
];
