"use client";

import { Pencil } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/data/api";
import { useConfig } from "@/components/data/config";
import { Unloaded } from "@/components/navigation/page";
import { textsOf } from "@/components/setup/form/fields";
import { Button } from "@/components/ui/button";
import type { ConfigView } from "@/lib/contract/setup";
import { DELEGATION, LIMITS } from "./limit-fields";
import { type ConfigSection, SectionDialog } from "./section-dialog";
import { SECTIONS } from "./sections";
import { SettingsPage } from "./settings-page";

const PARTS = {
  limits: { noun: "limits", fields: LIMITS, read: ({ limits }) => limits, save: api.setLimits },
  delegation: { noun: "delegation", fields: DELEGATION, read: ({ delegation }) => delegation, save: api.setDelegation },
} satisfies Record<string, ConfigSection>;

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
          {editing && <SectionDialog config={config} section={PARTS[editing]} onClose={() => setEditing(undefined)} />}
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
