import { isWebAddress } from "../../board/config";
import type { WebhookFormat } from "../../board/webhook";
import type { Services } from "../../operations/call";

/** Where a webhook sends, and with which secret. Neither is ever stored or shown. */
interface Destination {
  url: URL;
  secret: string | undefined;
  format: WebhookFormat;
}

/** A webhook as the config and the environment have it now, or else why it cannot send. */
export function destinationOf(name: string, { config, env }: Services): Destination | string {
  const webhook = new Map(Object.entries(config.current.webhooks ?? {})).get(name);
  if (!webhook) return `The config no longer has the webhook "${name}".`;
  const { urlEnv, secretEnv, format = "json" } = webhook;
  const unset = [urlEnv, secretEnv].find((variable) => variable && !env[variable]?.trim());
  if (unset) return `${unset} is not set in the server's environment. Set it, and start Muster again.`;
  const url = (urlEnv ? env[urlEnv] : webhook.url) ?? "";
  if (!isWebAddress(url)) return `${urlEnv} must hold an address that starts with http:// or https://.`;
  return { url: new URL(url), secret: secretEnv && env[secretEnv]?.trim(), format };
}
