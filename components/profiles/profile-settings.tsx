import clsx from "clsx";
import { Row, Rows } from "@/components/ui/data-tree";
import { formatDuration } from "@/components/ui/time";
import type { Profile, Source } from "@/lib/board/profile";

const SOURCES: Record<Source, string> = {
  card: "from the card",
  profile: "from the profile",
  defaults: "from the defaults",
  "built-in": "built in",
};

/** Each setting that has a value, and where it came from. */
export function ProfileSettings({ profile, omit }: { profile: Profile; omit?: keyof Profile }) {
  const settings = settingsOf(profile).filter(({ key, value }) => value && key !== omit);
  return (
    <Rows>
      {settings.map(({ key, label, value }) => (
        <Row key={key} label={label}>
          <span className="flex justify-between gap-4">
            <span className={clsx("line-clamp-6 whitespace-pre-wrap", key === "command" && "font-mono")}>
              {value?.trim()}
            </span>
            <span className="shrink-0 text-faint">{SOURCES[profile.sources[key] ?? "built-in"]}</span>
          </span>
        </Row>
      ))}
    </Rows>
  );
}

function settingsOf(profile: Profile): { key: keyof Profile; label: string; value: string | null }[] {
  const time = (seconds: number | null) => (seconds === null ? null : formatDuration(seconds * 1000));
  return [
    { key: "command", label: "Command", value: profile.command },
    { key: "model", label: "Model", value: profile.model },
    { key: "prompt", label: "Prompt", value: profile.prompt },
    { key: "constraints", label: "Constraints", value: profile.constraints },
    { key: "env", label: "Environment", value: profile.env.join(", ") },
    { key: "attempts", label: "Attempts", value: String(profile.attempts) },
    { key: "timeout", label: "Time limit", value: time(profile.timeout) },
    { key: "stall", label: "Longest silence", value: time(profile.stall) },
  ];
}
