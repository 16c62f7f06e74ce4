import prettyMs from "pretty-ms";
import type { Delivery } from "../../board/webhook";
import { shorten } from "../../board/words";
import { connect } from "../connect";
import { EXIT } from "../exit";
import { type OutputOptions, print } from "../output";
import { plainTable } from "../table";
import { printable } from "../terminal";
import { inPlainWords, moment } from "./output";

export async function list(options: OutputOptions): Promise<void> {
  const { client } = await connect();
  const result = await client.listWebhooks({});
  const rows = result.webhooks.map(({ name, format, on, boards, signed, problem }) => [
    name,
    format,
    on.join(", "),
    boards?.join(", ") ?? "all",
    signed ? "yes" : "no",
    problem ?? "ready",
  ]);
  const none = 'There is no webhook. They are named under "webhooks" in the config.';
  print(options, result, plainTable(["Name", "Format", "On", "Boards", "Signed", "State"], rows, none));
}

/** Returns the exit code. */
export async function test(name: string, options: OutputOptions): Promise<number> {
  const { client } = await connect();
  const delivery = await client.testWebhook({ name });
  const text = {
    delivered: `The test reached "${name}".`,
    failed: `The test did not reach "${name}". ${delivery.error}`,
    pending: "The test waits behind earlier messages. `muster webhooks deliveries` will show how it went.",
  }[delivery.state];
  print(options, delivery, printable(text));
  return { delivered: EXIT.done, failed: EXIT.failed, pending: EXIT.unfinished }[delivery.state];
}

export async function deliveries(
  webhook: string | undefined,
  { json, ...filter }: OutputOptions & { state?: Delivery["state"]; limit: number },
): Promise<void> {
  const { client } = await connect();
  const result = await client.listDeliveries({ webhook, ...filter }).catch(inPlainWords);
  const rows = result.deliveries.map((each) => [
    moment(each.createdAt),
    each.webhook,
    each.state,
    String(each.tries),
    shorten(each.notice.text, 60),
    troubleOf(each),
  ]);
  const headings = ["When", "Webhook", "State", "Tries", "Message", "Trouble"];
  print({ json }, result, plainTable(headings, rows, "There is no delivery to list."));
}

function troubleOf({ error, nextAt }: Delivery): string {
  if (error === null || nextAt === null) return error ?? "";
  return `${error} Next try in ${prettyMs(Math.max(1000, nextAt - Date.now()), { compact: true })}.`;
}
