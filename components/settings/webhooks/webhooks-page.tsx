"use client";

import { Plus, Send, ShieldCheck, TriangleAlert, Webhook } from "lucide-react";
import { useConfig } from "@/components/data/config";
import { useTestWebhook, useWebhooks } from "@/components/data/settings";
import { EntryMenu } from "@/components/setup/entry-controls";
import { LOOKS } from "@/components/status/looks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Chip } from "@/components/ui/chip";
import { DialogButton } from "@/components/ui/dialog-button";
import { EmptyState } from "@/components/ui/empty-state";
import { list } from "@/lib/board/words";
import type { OutputOf } from "@/lib/contract";
import type { ConfigView } from "@/lib/contract/setup";
import { Entry, Listing } from "../listing";
import { SECTIONS } from "../sections";
import { SettingsPage } from "../settings-page";
import { Deliveries } from "./deliveries";
import { FORMATS, OCCASION_WORDS, WebhookDialog } from "./webhook-dialog";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

type WebhookView = OutputOf<"listWebhooks">["webhooks"][number];

export function WebhooksPage() {
  const { data: config } = useConfig();
  const empty = (
    <EmptyState icon={Webhook} title="No webhooks" text="Add one to be told in Slack, by ntfy or at your own server." />
  );
  return (
    <SettingsPage
      section={SECTIONS.webhooks}
      about="Messages that say when a swarm settles or needs you."
      actions={
        config && (
          <DialogButton label="New webhook" variant="primary" icon={Plus}>
            {(close) => <WebhookDialog config={config} onClose={close} />}
          </DialogButton>
        )
      }
    >
      <Listing label="Webhooks" query={useWebhooks()} empty={empty}>
        {(webhook) => <WebhookEntry key={webhook.name} config={config} webhook={webhook} />}
      </Listing>
      <Deliveries />
    </SettingsPage>
  );
}

function WebhookEntry({ config, webhook }: { config?: ConfigView; webhook: WebhookView }) {
  const { name, format, signed, problem } = webhook;
  const written = config?.webhooks.find((entry) => entry.name === name);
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
      summary={summaryOf(webhook)}
      actions={
        <>
          <Button icon={Send} disabled={test.isPending} onClick={() => test.mutate(name)}>
            {test.isPending ? "Sending…" : "Send a test"}
          </Button>
          {config && written && (
            <EntryMenu
              config={config}
              noun="webhook"
              name={name}
              editor={(close) => <WebhookDialog config={config} webhook={written} onClose={close} />}
            />
          )}
        </>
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

function summaryOf({ on, boards }: WebhookView): string {
  if (on.length === 0) return "It is sent nothing";
  const occasions = EITHER.format(on.map((occasion) => OCCASION_WORDS[occasion]));
  return `When a swarm ${occasions} · ${boards ? `Boards: ${list(boards, 6)}` : "Every board"}`;
}
