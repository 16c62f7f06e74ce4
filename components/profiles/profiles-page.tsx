"use client";

import { Bot, FileUp, Plus } from "lucide-react";
import { useConfig } from "@/components/data/config";
import { useStatus } from "@/components/data/pushed";
import { Page, Unloaded } from "@/components/navigation/page";
import { ProjectState } from "@/components/project/project-state";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { Endpoints } from "@/components/setup/endpoints";
import { GuideLink } from "@/components/setup/guide-link";
import { ProfileDialog } from "@/components/setup/profile-dialog";
import { Warnings } from "@/components/status/warnings";
import { Code } from "@/components/ui/code";
import { DialogButton } from "@/components/ui/dialog-button";
import { EmptyState } from "@/components/ui/empty-state";
import { ImportProfilesDialog } from "./import/import-profiles";
import { ProfileCard } from "./profile-card";

export function ProfilesPage() {
  const { data: profiles, error } = useProfilesHere();
  const config = useConfig().data;
  const warnings = useStatus()?.config.warnings ?? [];
  return (
    <Page
      title="Profiles"
      actions={
        config && (
          <>
            <DialogButton label="Import" icon={FileUp}>
              {(close) => <ImportProfilesDialog onClose={close} />}
            </DialogButton>
            <DialogButton label="New profile" icon={Plus}>
              {(close) => <ProfileDialog config={config} onClose={close} />}
            </DialogButton>
          </>
        )
      }
    >
      {!profiles ? (
        <Unloaded what="the profiles" error={error} />
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div tabIndex={0} className="overflow-y-auto p-3 -outline-offset-2 md:p-6">
          <div className="mx-auto max-w-3xl space-y-3">
            {profiles.length === 0 ? (
              <EmptyState
                icon={Bot}
                title="No profiles yet"
                text="A profile is a named kind of worker: an agent or a command."
              >
                <GuideLink variant="primary" />
              </EmptyState>
            ) : (
              <p className="text-soft">
                A swarm keeps the profiles that it started with.{" "}
                {config && (
                  <>
                    Edits are saved in <Code>{config.path}</Code>
                  </>
                )}
              </p>
            )}
            <ProjectState />
            <Warnings warnings={warnings} />
            {profiles.map((profile) => (
              <ProfileCard key={profile.name} profile={profile} config={profile.project ? undefined : config} />
            ))}
            {config && <Endpoints config={config} />}
          </div>
        </div>
      )}
    </Page>
  );
}
