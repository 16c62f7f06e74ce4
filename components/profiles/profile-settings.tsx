import clsx from "clsx";
import type { ReactNode } from "react";
import { Row, Rows } from "@/components/ui/data-tree";
import type { Profile, Source } from "@/lib/board/profile";
import { settingsOf } from "./settings";

const SOURCES: Record<Source, string> = {
  plan: "from the plan",
  card: "from the card",
  profile: "from the profile",
  parent: "from its parent",
  delegation: "from the delegation settings",
  defaults: "from the defaults",
  "built-in": "built in",
};

/** Each setting that has a value, and where it came from. */
export function ProfileSettings({ profile, omit }: { profile: Profile; omit?: keyof Profile }) {
  const settings = settingsOf(profile).filter(({ key, value }) => value && key !== omit);
  return (
    <Rows>
      {settings.map(({ key, label, value, code }) => (
        <SourcedRow key={key} label={label} source={SOURCES[profile.sources[key] ?? "built-in"]} code={code}>
          {value?.trim()}
        </SourcedRow>
      ))}
    </Rows>
  );
}

interface SourcedRowProps {
  label: string;
  source: string | undefined;
  code?: boolean;
  children: ReactNode;
}

export function SourcedRow({ label, source, code, children }: SourcedRowProps) {
  return (
    <Row label={label}>
      <span className="flex justify-between gap-x-4 max-sm:flex-col">
        <span className={clsx("line-clamp-6 whitespace-pre-wrap", code && "font-mono")}>{children}</span>
        <span className="shrink-0 text-faint max-sm:text-xs">{source}</span>
      </span>
    </Row>
  );
}
