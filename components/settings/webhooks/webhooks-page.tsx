"use client";

import { Send, ShieldCheck, TriangleAlert, Webhook } from "lucide-react";
import { useStatus } from "@/components/data/pushed";
import { useTestWebhook, useWebhooks } from "@/components/data/settings";
import { LOOKS } from "@/components/status/looks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Chip } from "@/components/ui/chip";
import { Code, CodeBlock } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import type { Occasion, WebhookFormat } from "@/lib/board/webhook";
import { list } from "@/lib/board/words";
import type { OutputOf } from "@/lib/contract";
import { Entry, Listing } from "../listing";
import { SECTIONS } from "../sections";
import { SettingsPage } from "../settings-page";
import { Deliveries } from "./deliveries";

const EXAMPLE = `webhooks:
  team:
    urlEnv: SLACK_WEBHOOK_URL
    format: slack
    on: [failed, needs_you]`;

const FORMATS: Record<WebhookFormat, string> = { json: "JSON", slack: "Slack", ntfy: "ntfy" };
const OCCASIONS: Record<Occasion, string> = {
  done: "is done",
  failed: "fails",
  cancelled: "is cancelled",
  needs_you: "needs you",
};
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function WebhooksPage() {
  const file = <Code>{useStatus()?.config.path ?? "config.yaml"}</Code>;
  return (
    <SettingsPage
      section={SECTIONS.webhooks}
      about={<>Messages that say when a swarm settles or needs you. Edit them in {file}.</>}
    >
      <Webhooks />
      <Deliveries />
    </SettingsPage>
  );
}

function Webhooks() {
  const empty = (
    <EmptyState icon={Webhook} title="No webhooks" text="Name one in the config, and it appears here at once.">
      <CodeBlock>{EXAMPLE}</CodeBlock>
    </EmptyState>
  );
  return (
    <Listing label="Webhooks" query={useWebhooks()} empty={empty}>
      {(webhook) => <WebhookEntry key={webhook.name} webhook={webhook} />}
    </Listing>
  );
}

function WebhookEntry({ webhook }: { webhook: OutputOf<"listWebhooks">["webhooks"][number] }) {
  const { name, format, on, boards, signed, problem } = webhook;
  const test = useTestWebhook();
  const failure =
    test.error?.message ??
    (test.data?.state === "delivered" ? null : test.data && (test.data.error ?? "It has not been tried yet."));
  return (
    <Entry
      icon={Webhook}
      name={name}
      badges={
        <>
          <Chip>{FORMATS[format]}</Chip>
          {signed && <Chip icon={ShieldCheck}>Signed</Chip>}
        </>
      }
      summary={`When a swarm ${EITHER.format(on.map((occasion) => OCCASIONS[occasion]))} · ${boards ? `Boards: ${list(boards, 6)}` : "Every board"}`}
      actions={
        <Button icon={Send} disabled={test.isPending} onClick={() => test.mutate(name)}>
          {test.isPending ? "Sending…" : "Send a test"}
        </Button>
      }
    >
      {problem && (
        <Callout tone="amber" icon={TriangleAlert} heading="Its set-up has a fault">
          {problem}
        </Callout>
      )}
      {failure ? (
        <Callout role="status" tone="red" icon={LOOKS.failed.icon} heading="The test did not arrive">
          {failure}
        </Callout>
      ) : (
        test.isSuccess && <Callout role="status" tone="green" icon={LOOKS.done.icon} heading="The test arrived" />
      )}
    </Entry>
  );
}
