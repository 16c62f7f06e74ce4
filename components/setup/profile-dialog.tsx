import { ChevronRight } from "lucide-react";
import { useState } from "react";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Field, Select } from "@/components/ui/field";
import type { Profile } from "@/lib/board/profile";
import type { ConfigView, Settings } from "@/lib/contract/setup";
import { EntryDialog, NameField, useEntry } from "./entry-dialog";
import { Controls } from "./form/controls";
import { changesIn, type Texts, textsOf } from "./form/fields";
import { profileFields } from "./profile-fields";

const KINDS: [Profile["kind"], string][] = [
  ["model", "The built-in agent"],
  ["acp", "An agent program"],
  ["command", "A shell command"],
  ["external", "External workers"],
];

const FOR_A_NEW_ONE: Texts = { tools: "read", agent: "claude" };

/** Without a profile, it makes one. */
export function ProfileDialog({ config, profile, onClose }: OverlayProps & { config: ConfigView; profile?: Profile }) {
  const entry = useEntry("profile", profile && (profile.name ?? ""), settingsOf(profile, config));
  const { opened } = entry;
  const [kind, setKind] = useState(profile?.kind ?? "model");
  const endpoints = config.endpoints.map((endpoint) => endpoint.name);
  const { main, more } = profileFields(kind, { endpoints, tools: profile?.tools ?? [] });
  const fields = [...main, ...more];
  const [texts, setTexts] = useState(profile ? textsOf(fields, opened) : FOR_A_NEW_ONE);
  const set = { ...(!profile && kind === "external" && { external: true }), ...changesIn(fields, texts, opened) };

  return (
    <EntryDialog config={config} entry={entry} set={set} onClose={onClose}>
      {!profile && (
        <div className="grid gap-3 sm:grid-cols-2">
          <NameField entry={entry} />
          <Field label="Done by">
            <Select value={kind} onChange={(event) => setKind(KINDS[event.target.selectedIndex]?.[0] ?? kind)}>
              {KINDS.map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
        </div>
      )}
      <Controls fields={main} texts={texts} onChange={setTexts} />
      <details className="group space-y-3">
        <summary className="flex w-fit cursor-pointer list-none items-center gap-1 rounded font-medium text-sm text-soft">
          <ChevronRight className="group-open:rotate-90" /> More settings
        </summary>
        <p className="text-faint text-sm">One that is left empty comes from the config’s defaults, or is built in.</p>
        <Controls fields={more} texts={texts} onChange={setTexts} />
      </details>
    </EntryDialog>
  );
}

/** A tick cannot be left empty to inherit, so the tools are shown as they resolve. */
function settingsOf(profile: Profile | undefined, { profiles }: ConfigView): Settings {
  return profile ? { ...profiles.find(({ name }) => name === profile.name)?.settings, tools: profile.tools } : {};
}
