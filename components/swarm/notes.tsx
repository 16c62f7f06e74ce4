import clsx from "clsx";
import { Archive, Bot, Folder, History, Target } from "lucide-react";
import { useState } from "react";
import { adoption } from "@/components/actions/agent-actions";
import { Allowed } from "@/components/actions/allowed";
import { ActionButton } from "@/components/actions/perform";
import { useStatus } from "@/components/data/pushed";
import { SwarmSettings } from "@/components/plan/swarm-settings";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { NO_PROFILE, workerOf } from "@/components/status/profile-chip";
import { Moment } from "@/components/ui/time";
import { sum } from "@/lib/board/lists";
import { count } from "@/lib/board/words";
import type { SwarmResult } from "@/lib/contract/views";

/** One line until it is clicked. */
export function Goal({ goal }: { goal: string }) {
  const [whole, setWhole] = useState(false);
  return (
    <button
      type="button"
      aria-expanded={whole}
      className="mr-auto flex min-w-0 max-w-full gap-2 rounded text-left text-soft"
      onClick={() => setWhole(!whole)}
    >
      <Target role="img" aria-label="Goal" className="mt-[3px] text-faint" />
      <span className={clsx(whole ? "wrap-anywhere max-h-40 overflow-y-auto whitespace-pre-wrap" : "truncate")}>
        {goal}
      </span>
    </button>
  );
}

/** What to know of a draft before starting it. */
export function Place({ swarm }: { swarm: SwarmResult }) {
  const { dir, workspace, cards } = swarm;
  const [editing, setEditing] = useState(false);
  const { usual } = useProfilesHere(swarm.id);
  const unstaffed = usual ? 0 : sum(cards, (card) => Number(card.status === "draft" && workerOf(card) === NO_PROFILE));
  const opener = (label: string) => (
    <Allowed to="editSwarm">
      <button
        type="button"
        className="shrink-0 rounded font-medium text-accent hover:underline"
        onClick={() => setEditing(true)}
      >
        {label}
      </button>
    </Allowed>
  );
  return (
    <div className="flex flex-wrap gap-x-6 gap-y-1 text-sm text-soft">
      <p className="flex items-start gap-2">
        <Folder className="mt-px text-faint" />
        {dir === null || workspace === "scratch" ? (
          "Each card will start in an empty scratch directory, with none of your files."
        ) : (
          <span className="wrap-anywhere">
            It will work on <span className="font-mono">{dir}</span>
          </span>
        )}
        {opener("Change")}
      </p>
      {unstaffed > 0 && (
        <p className="flex items-start gap-2">
          <Bot className="mt-px text-amber" />
          Nobody has been chosen to do {count(unstaffed, "card")}. {opener("Choose a profile")}
        </p>
      )}
      {editing && <SwarmSettings swarm={swarm} onClose={() => setEditing(false)} />}
    </div>
  );
}

export function Shelved({ at }: { at: number }) {
  return (
    <p className="flex gap-2 text-sm text-soft">
      <Archive className="mt-px text-faint" />
      <span>
        This swarm is shelved, since <Moment at={at} />. Nothing in it changes until it is brought back.
      </span>
    </p>
  );
}

/** The server refuses to take up a faulty config, and the banner already says what is wrong with it. */
export function Outdated({ swarmId }: { swarmId: string }) {
  const faulty = useStatus()?.config.faults.length !== 0;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 text-sm text-soft">
      <p className="flex gap-2">
        <History className="mt-px text-faint" />
        The config has changed. This swarm keeps the profiles that it started with, until a card of theirs is retried.
      </p>
      {!faulty && <ActionButton action={adoption(swarmId)} title="It applies from each card’s next run." />}
    </div>
  );
}
