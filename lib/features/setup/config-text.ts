import { pathToFileURL } from "node:url";
import { Document, visit } from "yaml";
import { DEFAULTS } from "../../board/limits";
import type { Offer } from "../../board/offer";
import { installation } from "../../system/installation";

/** A config in which only the chosen offers are live. The others lack nothing but the removal of "# ". */
export function configText(offers: Offer[], chosen: string[]): string {
  const entries = (part: "endpoint" | "profile") =>
    offers
      .filter((offer) => offer[part])
      .map((offer) => `  ## ${offer.about}\n${entry(offer.name, offer[part], chosen.includes(offer.name))}`)
      .join("\n\n");

  return `# yaml-language-server: $schema=${pathToFileURL(installation.configSchema)}
## Muster's config. Edits apply without a restart, and \`muster doctor\` checks them.
## To use an entry, remove the "# " from its lines: both its profile and, if it has one, its endpoint.

## Kinds of worker. A plan or a card chooses one with "profile: NAME".
## The built-in agent's tools are read, write and shell. It runs them in a sandbox, which hides your credentials.
profiles:
${entries("profile")}

## Model servers. "keyEnv" names the variable that holds a key; the key itself is never stored.
endpoints:
${entries("endpoint")}

## How many agents, and how many of their tool calls, run at once.
# limits: { workers: ${DEFAULTS.workers}, tools: ${DEFAULTS.tools} }

## What every profile inherits. A card that spends its budget stops until you raise it.
# defaults:
#   budget: { tokens: ${DEFAULTS.cardTokens} }
`;
}

function entry(name: string, settings: unknown, isLive: boolean): string {
  const document = new Document({ [name]: settings });
  visit(document, {
    Seq(_, list) {
      list.flow = true;
    },
  });
  return document
    .toString({ flowCollectionPadding: false })
    .trimEnd()
    .replace(/^/gm, isLive ? "  " : "  # ");
}
