import { CircleX, FolderSearch } from "lucide-react";
import type { ReactNode } from "react";
import { type Outlook, useKnownDirectories } from "@/components/data/places";
import { Field, Input, Select } from "@/components/ui/field";
import type { KnownDirectory, Place } from "@/lib/board/place";
import { WORKSPACES } from "@/lib/board/swarm";
import { PlaceNote, PlaceSentence } from "./place/sentence";
import type { PlacePick, PlaceState } from "./place/use-place";
import { useBoardSettings } from "./swarm/fields";

export { usePlace } from "./place/use-place";

const GROUPS: [KnownDirectory["from"], string][] = [
  ["swarm", "Used lately"],
  ["server", "Where Muster was started"],
  ["board", "Of a board"],
];

/** No path can be taken for these, since each begins with a slash. */
const FIXED: Record<string, PlacePick> = { "": {}, other: { isTyped: true }, scratch: { workspace: "scratch" } };

interface PlaceFieldProps {
  state: PlaceState;
  /** The server's word on the cards, asked with `state.choice`. Its error is shown here. */
  outlook: Outlook<{ place: Place }>;
  /** The cards are not all known yet. */
  unsettled?: boolean;
  /** The form has no say in whether cards get worktrees. */
  directoryOnly?: boolean;
  /** Fields that share its row. */
  children?: ReactNode;
}

/** Says where cards will work, as the server would decide it, and lets the owner choose. */
export function PlaceField({ state, outlook, unsettled, directoryOnly, children }: PlaceFieldProps) {
  const { mayChoose, pick, setPick } = state;
  const place = outlook.forecast?.place;
  const boardDir = useBoardSettings().dir;
  const namedBy = place ? place.namedBy : boardDir ? "board" : null;
  const isUnchosen = mayChoose && namedBy === null && !pick.dir && !pick.workspace;
  const hasChoiceOfWorkspace = pick.workspace ? pick.workspace !== "scratch" : place?.git === "ready";
  // The plan asks for scratch directories, and a directory alone does not overrule that.
  const isOverruled = Boolean(state.choice.dir) && place?.dir === null && !outlook.stale;
  const overrulesPlan = namedBy === "plan" && !isOverruled && Boolean(state.choice.dir ?? pick.workspace);
  return (
    <div className="space-y-2">
      <div className="flex gap-3 empty:hidden max-sm:flex-col">
        {mayChoose && (
          <DirectorySelect state={state} namedBy={namedBy} required={isUnchosen && !!place && !outlook.stale} />
        )}
        {mayChoose && !directoryOnly && (hasChoiceOfWorkspace || isOverruled) && (
          <WorkspaceSelect state={state} usual={isOverruled ? "As the plan says" : "As the cards need"} />
        )}
        {children}
      </div>
      {pick.isTyped && (
        <div data-unkept>
          <Input
            aria-label="Directory"
            required
            spellCheck={false}
            placeholder="A whole path, such as ~/code/shop"
            value={pick.dir ?? ""}
            onText={(dir) => setPick({ ...pick, dir })}
          />
        </div>
      )}
      <section aria-label="Where the cards work" aria-busy={outlook.stale} className="min-h-lh text-sm">
        {outlook.error ? (
          <PlaceNote icon={CircleX} tone="red">
            {outlook.error.message}
          </PlaceNote>
        ) : isUnchosen ? (
          <PlaceNote icon={FolderSearch}>No directory is named yet. Choose where the cards work.</PlaceNote>
        ) : (
          place && <PlaceSentence place={place} unsettled={unsettled && (directoryOnly || !pick.workspace)} />
        )}
        {overrulesPlan && <p className="mt-0.5 pl-5 text-faint">Your choice replaces what the plan says.</p>}
      </section>
    </div>
  );
}

const USUAL = { plan: "Where the plan says", board: "The board’s directory", nobody: "Choose a directory…" };

interface DirectorySelectProps {
  state: PlaceState;
  namedBy: Place["namedBy"];
  required: boolean;
}

function DirectorySelect({ state: { mayChoose, pick, setPick }, namedBy, required }: DirectorySelectProps) {
  const known = useKnownDirectories(mayChoose).data ?? [];
  const value = pick.isTyped ? "other" : pick.workspace === "scratch" ? "scratch" : (pick.dir ?? "");
  const isUnlisted = !Object.hasOwn(FIXED, value) && !known.some(({ dir }) => dir === value);
  return (
    <div data-unkept className="flex min-w-0 flex-[1.6]">
      <Field label="Works in">
        <Select required={required} value={value} onText={(text) => setPick(FIXED[text] ?? { dir: text })}>
          <option value="">{USUAL[namedBy ?? "nobody"]}</option>
          {isUnlisted && <option>{value}</option>}
          {GROUPS.filter(([group]) => known.some(({ from }) => from === group)).map(([group, label]) => (
            <optgroup key={group} label={label}>
              {known
                .filter(({ from }) => from === group)
                .map(({ dir, isRepository }) => (
                  <option key={dir} value={dir}>
                    {`${dir.split("/").at(-1) || dir}${isRepository ? " (git)" : ""} · ${dir}`}
                  </option>
                ))}
            </optgroup>
          ))}
          <option value="other">Another directory…</option>
          <option value="scratch">An empty scratch directory</option>
        </Select>
      </Field>
    </div>
  );
}

function WorkspaceSelect({ state: { pick, setPick }, usual }: { state: PlaceState; usual: string }) {
  const choose = (text: string) => setPick({ ...pick, workspace: WORKSPACES.find((each) => each === text) });
  return (
    <div data-unkept className="flex min-w-0 flex-1">
      <Field label="Workspace">
        <Select value={pick.workspace ?? ""} onText={choose}>
          <option value="">{usual}</option>
          <option value="worktree">A worktree for each card</option>
          <option value="dir">The directory itself</option>
        </Select>
      </Field>
    </div>
  );
}
