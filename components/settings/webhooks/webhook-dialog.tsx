import { useState } from "react";
import type { OverlayProps } from "@/components/navigation/overlays";
import { EntryDialog, NameField, useEntry } from "@/components/setup/entry-dialog";
import { Controls } from "@/components/setup/form/controls";
import { changesIn, type FieldSpec, textsOf } from "@/components/setup/form/fields";
import { OCCASIONS, type Occasion, type WebhookFormat } from "@/lib/board/webhook";
import type { ConfigView, Settings } from "@/lib/contract/setup";

export const FORMATS: Record<WebhookFormat, string> = { json: "JSON", slack: "Slack", ntfy: "ntfy" };

export const OCCASION_WORDS: Record<Occasion, string> = {
  done: "is done",
  failed: "fails",
  cancelled: "is cancelled",
  needs_you: "needs you",
};

const FIELDS: FieldSpec[] = [
  { key: "url", label: "Address", placeholder: "https://", hint: "It is kept in the config, and not shown again." },
  { key: "urlEnv", label: "Or the variable that holds it", hint: "Its name, in the server’s environment." },
  { key: "format", label: "Format", options: FORMATS },
  { key: "secretEnv", label: "Variable with the signing secret", hint: "Without one, messages are not signed." },
  { key: "on", label: "Send when a swarm", type: "ticks", options: OCCASION_WORDS, wide: true },
  {
    key: "boards",
    label: "Boards",
    type: "list",
    placeholder: "Every board",
    hint: "With commas between.",
    wide: true,
  },
];

interface WebhookDialogProps extends OverlayProps {
  config: ConfigView;
  /** Without one, it makes one. */
  webhook?: ConfigView["webhooks"][number];
}

export function WebhookDialog({ config, webhook, onClose }: WebhookDialogProps) {
  const entry = useEntry("webhook", webhook?.name, withDefaults(webhook?.settings ?? {}));
  const { opened } = entry;
  const [texts, setTexts] = useState(textsOf(FIELDS, opened));
  const set = changesIn(FIELDS, texts, opened);
  return (
    <EntryDialog config={config} entry={entry} set={set} onClose={onClose}>
      <NameField entry={entry} />
      <Controls fields={FIELDS} texts={texts} onChange={setTexts} />
    </EntryDialog>
  );
}

function withDefaults(settings: Settings): Settings {
  return { ...settings, format: settings.format ?? "json", on: settings.on ?? OCCASIONS };
}
