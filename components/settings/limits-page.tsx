"use client";

import { Pencil } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/data/api";
import { useConfig, useConfigEdit } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Unloaded } from "@/components/navigation/page";
import { Controls } from "@/components/setup/form/controls";
import { EditFaults } from "@/components/setup/form/edit-faults";
import { changesIn, textsOf } from "@/components/setup/form/fields";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { ConfigView } from "@/lib/contract/setup";
import { DELEGATION, LIMITS } from "./limit-fields";
import { SECTIONS } from "./sections";
import { SettingsPage } from "./settings-page";

const PARTS = {
  limits: { fields: LIMITS, save: api.setLimits },
  delegation: { fields: DELEGATION, save: api.setDelegation },
};

type Part = keyof typeof PARTS;

export function LimitsPage() {
  const { data: config, error } = useConfig();
  const [editing, setEditing] = useState<Part>();
  return (
    <SettingsPage
      section={SECTIONS.limits}
      about="How much this server does at once. A change applies straight away, and stops nothing that is running."
      actions={
        config && (
          <Button variant="primary" icon={Pencil} onClick={() => setEditing("limits")}>
            Change limits
          </Button>
        )
      }
    >
      {config ? (
        <>
          <Figures config={config} part="limits" />
          <div className="flex flex-wrap items-start gap-x-6 gap-y-3 pt-4">
            <div className="min-w-60 flex-1 space-y-0.5">
              <h2 className="font-semibold text-xl tracking-tight">Delegation</h2>
              <p className="text-pretty text-soft">
                How far agents may hand work on. A swarm keeps the settings that it started with.
              </p>
            </div>
            <Button icon={Pencil} onClick={() => setEditing("delegation")}>
              Change delegation
            </Button>
          </div>
          <Figures config={config} part="delegation" />
          {editing && <PartDialog config={config} part={editing} onClose={() => setEditing(undefined)} />}
        </>
      ) : (
        <Unloaded what="the limits" error={error} />
      )}
    </SettingsPage>
  );
}

function Figures({ config, part }: { config: ConfigView; part: Part }) {
  const { fields } = PARTS[part];
  const texts = textsOf(fields, config[part]);
  return (
    <dl className="grid gap-3 sm:grid-cols-3">
      {fields.map(({ key, label, options, placeholder, hint }) => (
        <div key={key} className="space-y-0.5 rounded-xl border bg-raised px-4 py-3 shadow-card">
          <dt className="font-medium text-sm text-soft">{label}</dt>
          <dd className="wrap-anywhere font-semibold text-xl tracking-tight">
            {options ? (options[texts[key] ?? ""] ?? options[""]) : texts[key] || placeholder}
          </dd>
          <dd className="text-faint text-sm">{hint}</dd>
        </div>
      ))}
    </dl>
  );
}

function PartDialog({ config, part, onClose }: OverlayProps & { config: ConfigView; part: Part }) {
  const { fields, save } = PARTS[part];
  const edit = useConfigEdit(config);
  const [opened] = useState(config[part]);
  const [texts, setTexts] = useState(textsOf(fields, opened));
  const send = (version: string) => save({ version, set: changesIn(fields, texts, opened) });
  return (
    <Dialog
      wide={part === "delegation"}
      title={`Change ${part}`}
      onClose={onClose}
      onSubmit={() => edit.isPending || edit.mutate(send, { onSuccess: onClose })}
      actions={
        <Button type="submit" variant="primary" disabled={edit.isPending}>
          Save {part}
        </Button>
      }
    >
      <Controls fields={fields} texts={texts} onChange={setTexts} />
      <EditFaults edit={edit} />
    </Dialog>
  );
}
