import { FolderGit2, Users } from "lucide-react";
import { waking } from "@/components/actions/agent-actions";
import { ActionButton } from "@/components/actions/perform";
import { EntryControls } from "@/components/setup/entry-controls";
import { Findings } from "@/components/setup/findings";
import { ProfileDialog } from "@/components/setup/profile-dialog";
import { NEED_LOOKS } from "@/components/status/needs";
import { WORKER_ICONS } from "@/components/status/workers";
import { Callout } from "@/components/ui/callout";
import { Chip, Figure } from "@/components/ui/chip";
import { Clamp } from "@/components/ui/clamp";
import { printable } from "@/components/ui/text";
import { PROJECT_FILE } from "@/lib/board/project-trust";
import { count } from "@/lib/board/words";
import type { OutputOf } from "@/lib/contract";
import type { ConfigView } from "@/lib/contract/setup";
import { Chain } from "./chain";
import { ModelFigures } from "./model-figures";
import { ProfileSettings } from "./profile-settings";
import { kindInWords } from "./settings";

interface ProfileCardProps {
  profile: OutputOf<"listProfiles">["profiles"][number];
  /** Only the owner has it, and with it the controls. A profile of the project file has none. */
  config: ConfigView | undefined;
}

export function ProfileCard({ profile, config }: ProfileCardProps) {
  const name = profile.name ?? "";
  const { busy, limit } = profile.workers;
  return (
    <article className="rounded-xl border bg-raised shadow-card">
      <div className="space-y-0.5 border-b px-4 py-3">
        <div className="flex items-center gap-2">
          <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-0.5">
            <h2 className="truncate font-semibold text-lg">{name}</h2>
            {profile.project && <Chip icon={FolderGit2} className="shrink-0">{`From ${PROJECT_FILE}`}</Chip>}
            <Chip icon={WORKER_ICONS[profile.kind]} className="mr-auto shrink-0">
              {kindInWords(profile)}
            </Chip>
            <Figure icon={Users}>{limit === null ? `${busy} working` : `${busy} of ${count(limit, "worker")}`}</Figure>
          </div>
          {config && (
            <div className="ml-1 flex gap-1.5">
              <EntryControls
                config={config}
                noun="profile"
                name={name}
                editor={(close) => <ProfileDialog config={config} profile={profile} onClose={close} />}
              />
            </div>
          )}
        </div>
        {profile.description && <p className="text-soft">{profile.description}</p>}
        <Chain profile={profile} />
      </div>
      {/* Each list would otherwise fit its first column to its own labels. */}
      <div className="space-y-3 px-4 py-3 [&_dl]:grid-cols-[6.5rem_minmax(0,1fr)]">
        {profile.resting !== null && <Resting name={name} error={profile.resting} />}
        {config && <Findings noun="profile" name={name} />}
        <ProfileSettings profile={profile} />
        {profile.models.map((facts) => (
          <ModelFigures key={facts.model} facts={facts} />
        ))}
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
