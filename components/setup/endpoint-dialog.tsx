import { useState } from "react";
import type { OverlayProps } from "@/components/navigation/overlays";
import { PROVIDER_NAMES, PROVIDERS } from "@/lib/board/providers";
import type { ConfigView, Settings } from "@/lib/contract/setup";
import { EntryDialog, NameField, useEntry } from "./entry-dialog";
import { Controls } from "./form/controls";
import { changesIn, type FieldSpec, textsOf } from "./form/fields";
import { changedTables, type ModelRow, rowsOf } from "./form/model-rows";
import { ModelTable } from "./form/model-table";

export const APIS: Record<string, string> = {
  openai: "OpenAI-compatible",
  "openai-responses": "OpenAI Responses",
  anthropic: "Anthropic",
  google: "Google",
};

const unlimited = { type: "number", placeholder: "No limit" } as const;

const FIELDS: FieldSpec[] = [
  {
    key: "url",
    label: "Address",
    wide: true,
    placeholder: "http://127.0.0.1:8080/v1",
    hint: "With a key, leave it empty for the provider’s own.",
  },
  {
    key: "api",
    label: "API",
    options: { "": "The usual", ...APIS },
    hint: "OpenAI’s or, with no address, the provider’s own.",
  },
  {
    key: "provider",
    label: "Provider",
    options: {
      "": "Detect it",
      ...Object.fromEntries(PROVIDER_NAMES.map((name) => [name, PROVIDERS[name].title])),
    },
    hint: "Whose prices and traits apply.",
  },
  { key: "keyEnv", label: "Variable that holds its key", hint: "The variable’s name, never the key itself." },
  { key: "requests", label: "Requests at once", ...unlimited },
  { key: "requestsPerMinute", label: "Requests a minute", ...unlimited },
  { key: "tokensPerMinute", label: "Tokens a minute", ...unlimited },
  { key: "free", label: "Cost", type: "flag", options: { "": "By its prices", true: "Free" } },
  {
    key: "timeout",
    label: "Longest silence",
    type: "number",
    placeholder: "5m",
    hint: "A request that is silent for longer fails.",
  },
];

interface EndpointDialogProps extends OverlayProps {
  config: ConfigView;
  /** Without one, it makes one. */
  endpoint?: ConfigView["endpoints"][number];
}

export function EndpointDialog({ config, endpoint, onClose }: EndpointDialogProps) {
  const entry = useEntry("endpoint", endpoint?.name, endpoint?.settings);
  const { opened } = entry;
  const [texts, setTexts] = useState(textsOf(FIELDS, opened));
  const [rows, setRows] = useState(rowsOf(opened));
  const set: Settings = { ...changesIn(FIELDS, texts, opened), ...changedTables(rows, opened) };

  // A free endpoint's prices are not read, and whoever types one means it to count.
  function changeRows(changed: ModelRow[]) {
    const { prices } = changedTables(changed, opened);
    if (prices && JSON.stringify(prices) !== JSON.stringify(set.prices)) setTexts({ ...texts, free: "" });
    setRows(changed);
  }

  return (
    <EntryDialog config={config} entry={entry} set={set} onClose={onClose}>
      <NameField entry={entry} hint={`A profile then names a model as ${entry.name.trim() || "endpoint"}/model.`} />
      <Controls fields={FIELDS} texts={texts} onChange={setTexts} />
      <ModelTable rows={rows} free={texts.free === "true"} onChange={changeRows} />
    </EntryDialog>
  );
}
