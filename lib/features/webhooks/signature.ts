import { createHmac } from "node:crypto";

const ENCODED = "whsec_";

/** The headers of the Standard Webhooks scheme. Without a secret there is no signature. */
export function standardHeaders(id: string, now: number, body: string, secret?: string): Record<string, string> {
  const timestamp = String(Math.floor(now / 1000));
  const headers = { "webhook-id": id, "webhook-timestamp": timestamp };
  if (secret === undefined) return headers;
  const key = secret.startsWith(ENCODED) ? Buffer.from(secret.slice(ENCODED.length), "base64") : secret;
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { ...headers, "webhook-signature": `v1,${signature}` };
}
