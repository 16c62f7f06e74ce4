"use client";

import { Bot, Users } from "lucide-react";
import { waking } from "@/components/actions/agent-actions";
import { ActionButton } from "@/components/actions/perform";
import { useProfiles } from "@/components/data/profiles";
import { useStatus } from "@/components/data/pushed";
import { Page, Unloaded } from "@/components/navigation/page";
import { NEED_LOOKS } from "@/components/status/needs";
import { Warnings } from "@/components/status/warnings";
import { WORKER_ICONS } from "@/components/status/workers";
import { Callout } from "@/components/ui/callout";
import { Chip, Figure } from "@/components/ui/chip";
import { Clamp } from "@/components/ui/clamp";
import { Code, CodeBlock } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { printable } from "@/components/ui/text";
import { count } from "@/lib/board/words";
import type { OutputOf } from "@/lib/contract";
import { ProfileSettings } from "./profile-settings";
import { kindInWords } from "./settings";

const EXAMPLE = `profiles:
  tester:
    description: Runs the test suite.
    command: npm test`;

export function ProfilesPage() {
  const { data: profiles, error } = useProfiles();
  const config = useStatus()?.config;
  const file = <Code>{config?.path ?? "config.yaml"}</Code>;
  return (
    <Page title="Profiles">
      {!profiles ? (
        <Unloaded what="the profiles" error={error} />
      ) : profiles.length === 0 ? (
        <EmptyState
          icon={Bot}
          title="No profiles yet"
          text={<>A profile is a named kind of worker: an agent or a command. Add one to {file}</>}
        >
          <CodeBlock>{EXAMPLE}</CodeBlock>
        </EmptyState>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div tabIndex={0} className="overflow-y-auto p-3 -outline-offset-2 md:p-6">
          <div className="mx-auto max-w-3xl space-y-3">
            <p className="text-soft">Edit them in {file}. A swarm keeps the profiles that it started with.</p>
            <Warnings warnings={config?.warnings ?? []} />
            {profiles.map((profile) => (
              <ProfileCard key={profile.name} profile={profile} />
            ))}
          </div>
        </div>
      )}
    </Page>
  );
}

function ProfileCard({ profile }: { profile: OutputOf<"listProfiles">["profiles"][number] }) {
  const { busy, limit } = profile.workers;
  return (
    <article className="rounded-xl border bg-raised shadow-card">
      <div className="space-y-0.5 border-b px-4 py-3">
        <div className="flex items-center gap-2">
          <h2 className="truncate font-semibold text-lg">{profile.name}</h2>
          <Chip icon={WORKER_ICONS[profile.kind]} className="mr-auto shrink-0">
            {kindInWords(profile)}
          </Chip>
          <Figure icon={Users}>{limit === null ? `${busy} working` : `${busy} of ${count(limit, "worker")}`}</Figure>
        </div>
        {profile.description && <p className="text-soft">{profile.description}</p>}
      </div>
      <div className="space-y-3 px-4 py-3">
        {profile.resting !== null && profile.name !== null && <Resting name={profile.name} error={profile.resting} />}
        <ProfileSettings profile={profile} />
      </div>
    </article>
  );
}

function Resting({ name, error }: { name: string; error: string }) {
  return (
    <Callout tone="amber" icon={NEED_LOOKS.profile.icon} heading="Resting, because its last cards all failed alike">
      <Clamp short>
        <p className="whitespace-pre-wrap">{printable(error)}</p>
      </Clamp>
      <ActionButton action={waking(name)} variant="primary" />
    </Callout>
  );
}
