import { KeyRound, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Code, DiffBlock } from "@/components/ui/code";
import { byOutcome, type ImportChoices } from "@/lib/board/profile-import";
import type { ProfileImportView } from "@/lib/contract/profile-imports";

interface ImportPreviewProps {
  preview: ProfileImportView;
  choices: ImportChoices;
  onChange: (choices: ImportChoices) => void;
}

export function ImportPreview({ preview, choices, onChange }: ImportPreviewProps) {
  const { profiles, commands, variables, notes, diff, clashes } = preview;
  const isOfMany = new Set(notes.map(({ file }) => file)).size > 1;
  const tick = (choice: "allowCommands" | "replace", label: string) => (
    <label className="flex w-fit items-center gap-2 font-medium">
      <input
        type="checkbox"
        data-unkept
        className="size-4 shrink-0 accent-accent"
        checked={choices[choice] ?? false}
        onChange={({ target }) => onChange({ ...choices, [choice]: target.checked })}
      />
      {label}
    </label>
  );
  return (
    <>
      {byOutcome(profiles).map(([label, names]) => (
        <p key={label} className="wrap-anywhere">
          <span className="text-soft">{label}:</span> {names}
        </p>
      ))}
      {clashes.length > 0 && tick("replace", `Replace what the config has: ${clashes.join(", ")}`)}
      {commands.length > 0 && (
        <Callout tone="amber" icon={SquareTerminal} heading="Commands, which would run with your rights">
          {commands.map(({ file, about, command }) => (
            <div key={file + about + command} className="text-sm">
              <p className="text-soft">{`${file}: ${about}`}</p>
              <pre className="whitespace-pre-wrap font-mono">{command}</pre>
            </div>
          ))}
          {tick("allowCommands", "Allow these commands")}
        </Callout>
      )}
      {variables.length > 0 && (
        <Callout tone="amber" icon={KeyRound} heading="Set these where Muster starts">
          {variables.map(({ name, reason }) => (
            <p key={name} className="text-sm">
              <Code>{name}</Code> {reason}
            </p>
          ))}
        </Callout>
      )}
      {notes.length > 0 && (
        <Part heading="Not carried over as it was">
          <ul className="wrap-anywhere space-y-1 text-sm">
            {notes.map(({ file, about, text }) => (
              <li key={file + about + text}>
                <span className="font-medium">{[(isOfMany || !about) && file, about].filter(Boolean).join(": ")}</span>{" "}
                <span className="text-soft">{text}</span>
              </li>
            ))}
          </ul>
        </Part>
      )}
      <Part heading="The change to the config">
        {diff ? <DiffBlock>{diff}</DiffBlock> : <p className="text-soft">Nothing would change.</p>}
      </Part>
    </>
  );
}

function Part({ heading, children }: { heading: string; children: ReactNode }) {
  return (
    <section aria-label={heading} className="space-y-1.5">
      <h3 className="font-medium">{heading}</h3>
      {children}
    </section>
  );
}
