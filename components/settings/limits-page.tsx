"use client";

import { Pencil } from "lucide-react";
import { useConfig } from "@/components/data/config";
import { Unloaded } from "@/components/navigation/page";
import { DialogButton } from "@/components/ui/dialog-button";
import { Figures, PartDialog, PartHeading } from "./config-parts";
import { SECTIONS } from "./sections";
import { SettingsPage } from "./settings-page";

export function LimitsPage() {
  const { data: config, error } = useConfig();
  return (
    <SettingsPage
      section={SECTIONS.limits}
      about="How much this server does at once. A change applies straight away, and stops nothing that is running."
      actions={
        config && (
          <DialogButton label="Change limits" variant="primary" icon={Pencil}>
            {(close) => <PartDialog config={config} part="limits" onClose={close} />}
          </DialogButton>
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
            <DialogButton label="Change delegation" icon={Pencil}>
              {(close) => <PartDialog config={config} part="delegation" onClose={close} />}
            </DialogButton>
          </PartHeading>
          <Figures config={config} part="delegation" />
        </>
      ) : (
        <Unloaded what="the limits" error={error} />
      )}
    </SettingsPage>
  );
}
