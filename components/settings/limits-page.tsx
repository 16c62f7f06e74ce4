"use client";

import { Pencil } from "lucide-react";
import { useState } from "react";
import { useConfig } from "@/components/data/config";
import { Unloaded } from "@/components/navigation/page";
import { Button } from "@/components/ui/button";
import { Figures, type Part, PartDialog, PartHeading } from "./config-parts";
import { SECTIONS } from "./sections";
import { SettingsPage } from "./settings-page";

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
          <PartHeading
            title="Delegation"
            about="How far agents may hand work on. A swarm keeps the settings that it started with."
          >
            <Button icon={Pencil} onClick={() => setEditing("delegation")}>
              Change delegation
            </Button>
          </PartHeading>
          <Figures config={config} part="delegation" />
          {editing && <PartDialog config={config} part={editing} onClose={() => setEditing(undefined)} />}
        </>
      ) : (
        <Unloaded what="the limits" error={error} />
      )}
    </SettingsPage>
  );
}
