"use client";

import { Pencil } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/data/api";
import { useConfig, useConfigEdit } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Unloaded } from "@/components/navigation/page";
import { Controls } from "@/components/setup/form/controls";
import { EditFaults } from "@/components/setup/form/edit-faults";
import { changesIn, type FieldSpec, textsOf } from "@/components/setup/form/fields";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DEFAULTS } from "@/lib/board/limits";
import type { ConfigView } from "@/lib/contract/setup";
import { SECTIONS } from "./sections";
import { SettingsPage } from "./settings-page";

const LIMITS: FieldSpec[] = [
  {
    key: "workers",
    label: "Workers",
    placeholder: String(DEFAULTS.workers),
    hint: "Cards that run at once, across all boards.",
  },
  {
    key: "tools",
    label: "Tool calls",
    placeholder: String(DEFAULTS.tools),
    hint: "Those of the built-in agent that run at once.",
  },
  {
    key: "reviews",
    label: "Waiting reviews",
    placeholder: "No limit",
    hint: "With this many waiting, no card that needs your review starts.",
  },
].map((field) => ({ ...field, type: "number", wide: true }));

export function LimitsPage() {
  const { data: config, error } = useConfig();
  const [editing, setEditing] = useState(false);
  return (
    <SettingsPage
      section={SECTIONS.limits}
      about="How much this server does at once. A change applies straight away, and stops nothing that is running."
      actions={
        config && (
          <Button variant="primary" icon={Pencil} onClick={() => setEditing(true)}>
            Change limits
          </Button>
        )
      }
    >
      {config ? <Figures limits={config.limits} /> : <Unloaded what="the limits" error={error} />}
      {config && editing && <LimitsDialog config={config} onClose={() => setEditing(false)} />}
    </SettingsPage>
  );
}

function Figures({ limits }: Pick<ConfigView, "limits">) {
  const texts = textsOf(LIMITS, limits);
  return (
    <dl className="grid gap-3 sm:grid-cols-3">
      {LIMITS.map(({ key, label, placeholder, hint }) => (
        <div key={key} className="space-y-0.5 rounded-xl border bg-raised px-4 py-3 shadow-card">
          <dt className="font-medium text-sm text-soft">{label}</dt>
          <dd className="font-semibold text-xl tracking-tight">{texts[key] || placeholder}</dd>
          <dd className="text-faint text-sm">{hint}</dd>
        </div>
      ))}
    </dl>
  );
}

function LimitsDialog({ config, onClose }: OverlayProps & { config: ConfigView }) {
  const edit = useConfigEdit(config);
  const [opened] = useState(config.limits);
  const [texts, setTexts] = useState(textsOf(LIMITS, opened));
  const send = (version: string) => api.setLimits({ version, set: changesIn(LIMITS, texts, opened) });
  return (
    <Dialog
      title="Change limits"
      onClose={onClose}
      onSubmit={() => edit.isPending || edit.mutate(send, { onSuccess: onClose })}
      actions={
        <Button type="submit" variant="primary" disabled={edit.isPending}>
          Save limits
        </Button>
      }
    >
      <Controls fields={LIMITS} texts={texts} onChange={setTexts} />
      <EditFaults edit={edit} />
    </Dialog>
  );
}
