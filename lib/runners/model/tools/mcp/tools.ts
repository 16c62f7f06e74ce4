import type { CallToolResult, ContentBlock, Tool as Offer } from "@modelcontextprotocol/client";
import { messageOf } from "../../../../board/refusal";
import { shorten } from "../../../../board/words";
import { sha256 } from "../../../../system/ids";
import type { Mask } from "../../../../system/masking/mask";
import type { Tool } from "../../../tool";
import { RESULT_CHARACTERS } from "../tool-context";
import { connectTo, type McpConnection, type Visit } from "./connection";

/** The longest name that every provider accepts. */
const NAME_CHARACTERS = 64;
export const SILENCE_MS = 300_000;

type Report = (activity: string) => void;

/** Connects to all of the servers, or to none. */
export async function openMcpTools(servers: string[], visit: Visit, report: Report) {
  const attempts = await Promise.allSettled(servers.map((server) => connectTo(server, visit)));
  const connections = attempts.flatMap((attempt) => (attempt.status === "fulfilled" ? [attempt.value] : []));
  const close = async () => void (await Promise.all(connections.map((connection) => connection.close())));
  const failures = attempts.flatMap((attempt) => (attempt.status === "rejected" ? [messageOf(attempt.reason)] : []));
  if (failures.length > 0) {
    await close();
    throw new Error(failures.join("\n"));
  }

  const tools = new Map<string, Tool>();
  for (const connection of connections) {
    for (const offer of connection.offers.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = nameFor(connection.server, offer.name, tools);
      tools.set(name, toolFor(name, offer, connection, visit.mask, report));
    }
  }
  return { tools: [...tools.values()], close };
}

/** `server__tool`. No tool of Muster's own has two underscores together. */
function nameFor(server: string, tool: string, taken: Map<string, Tool>): string {
  const plain = `${server}__${tool}`.replace(/[^\w-]/g, "_").replace(/^(?![A-Za-z])/, "mcp_");
  if (plain.length <= NAME_CHARACTERS && !taken.has(plain)) return plain;
  const suffix = `__${sha256(`${server}\0${tool}`).slice(0, 8)}`;
  return plain.slice(0, NAME_CHARACTERS - suffix.length) + suffix;
}

function toolFor(name: string, offer: Offer, { server, call }: McpConnection, mask: Mask, report: Report): Tool {
  const { $schema: _, ...schema } = offer.inputSchema;
  return {
    name,
    description: offer.description || offer.title || offer.name,
    // OpenAI refuses an object schema that has no "properties".
    inputSchema: { properties: {}, ...schema },
    describe: (input) => shorten(`${server}: ${offer.name} ${JSON.stringify(input ?? {})}`, 200),
    async call(input, signal) {
      const fields = input ?? {};
      if (typeof fields !== "object" || Array.isArray(fields)) {
        return { text: "Give the arguments as one JSON object.", failed: true };
      }
      const onprogress = ({ message = "" }: { message?: string }) => report(shorten(mask.text(message), 200));
      const options = { signal, timeout: SILENCE_MS, resetTimeoutOnProgress: true, onprogress };
      return call(offer.name, { ...fields }, options).then(
        (result) => ({ text: shorten(textOf(result), RESULT_CHARACTERS), failed: result.isError === true }),
        (error) => ({ text: messageOf(error), failed: true }),
      );
    },
  };
}

function textOf({ content, structuredContent }: CallToolResult): string {
  return content.map(textOfBlock).join("\n") || (JSON.stringify(structuredContent) ?? "[The tool returned nothing.]");
}

function textOfBlock(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `${block.name}: ${block.uri}`;
  if (block.type !== "resource") return `[Left out, as only text can be shown: ${block.mimeType}]`;
  return "text" in block.resource
    ? block.resource.text
    : `[Left out, as only text can be shown: ${block.resource.uri}]`;
}
