import clsx from "clsx";
import { Folder, FolderGit2, FolderX, GitBranch, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Place } from "@/lib/board/place";

/** `unsettled` is for cards that are not all known yet, on which the use of worktrees depends. */
export function PlaceSentence({ place, unsettled }: { place: Place; unsettled?: boolean }) {
  const { dir, workspace, git, branch } = place;
  if (dir === null) {
    return (
      <PlaceNote icon={FolderX} tone="amber">
        Each card works in an empty scratch directory, with none of your files.
      </PlaceNote>
    );
  }
  const path = <span className="font-mono text-ink">{dir}</span>;
  if (workspace === "worktree") {
    return (
      <PlaceNote icon={GitBranch}>
        Each card works in its own worktree of the git repository {path}
        {branch && `, cut from ${branch}`}. Your files change only when you merge.
      </PlaceNote>
    );
  }
  if (git === "ready" && unsettled) {
    return (
      <PlaceNote icon={FolderGit2}>
        {path} is a git repository. The cards get worktrees if any needs one, as an agent that may write does. If not,
        they work in the directory itself.
      </PlaceNote>
    );
  }
  return (
    <PlaceNote icon={git === "none" ? Folder : FolderGit2}>
      Cards work in {path} itself, and can change its files. {OF_GIT[git]}
    </PlaceNote>
  );
}

const OF_GIT: Record<Place["git"], string> = {
  none: "It is not a git repository.",
  unready: "It is in a git repository that cannot give worktrees yet.",
  ready: "It is a git repository.",
};

const ICON_TONES = { faint: "text-faint", amber: "text-amber", red: "text-red" };

interface PlaceNoteProps {
  icon: LucideIcon;
  tone?: keyof typeof ICON_TONES;
  children: ReactNode;
}

export function PlaceNote({ icon: Icon, tone = "faint", children }: PlaceNoteProps) {
  return (
    <p className={clsx("flex gap-1.5 text-sm", tone === "faint" ? "text-soft" : ICON_TONES[tone])}>
      <Icon className={clsx("mt-px", ICON_TONES[tone])} />
      <span className="wrap-anywhere min-w-0">{children}</span>
    </p>
  );
}
