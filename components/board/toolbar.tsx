import { ListFilter, Plus, Rows3, Search, SquareCheck, X } from "lucide-react";
import { useRef } from "react";
import { Allowed } from "@/components/actions/allowed";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { setParam, useParam } from "@/components/navigation/params";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { useShortcut } from "@/components/ui/use-shortcut";
import { shorten } from "@/lib/board/words";
import type { Filter } from "./filters";
import type { Selection } from "./selection";

const LANE_CHOICES = [
  { value: "", label: "No lanes" },
  { value: "phase", label: "Lanes by phase" },
  { value: "profile", label: "Lanes by profile" },
];

interface SearchProps {
  search: string;
  onSearch: (search: string) => void;
}

interface ToolbarProps extends SearchProps {
  /** The name of the phase that the board is narrowed to. */
  phase: string | undefined;
  hasPhases: boolean;
  filters: Filter[];
  filter: Filter | undefined;
  selection: Selection;
}

export function Toolbar({ search, onSearch, phase, hasPhases, filters, filter, selection }: ToolbarProps) {
  const open = useOpenOverlay();
  const lanes = useParam("lanes") ?? "";
  const choices = LANE_CHOICES.filter(({ value }) => hasPhases || value !== "phase");

  return (
    <div className="flex shrink-0 flex-wrap items-center gap-1.5 px-3 py-2.5 md:px-4">
      <SearchBox search={search} onSearch={onSearch} />
      <Menu
        align="start"
        trigger={
          <Button variant={filter ? "plain" : "quiet"} icon={ListFilter}>
            {filter ? shorten(filter.label, 28) : <span className="max-sm:sr-only">Filter</span>}
          </Button>
        }
      >
        <MenuChoices
          value={filter?.value ?? ""}
          choices={[{ value: "", label: "Every card" }, ...filters]}
          onChange={(value) => setParam("only", value || null)}
        />
      </Menu>
      <Menu
        align="start"
        trigger={
          <Button variant={lanes ? "plain" : "quiet"} icon={Rows3}>
            <span className="max-sm:sr-only">
              {(lanes && choices.find(({ value }) => value === lanes)?.label) || "Lanes"}
            </span>
          </Button>
        }
      >
        <MenuChoices value={lanes} choices={choices} onChange={(value) => setParam("lanes", value || null)} />
      </Menu>
      <Button
        variant={selection.picking ? "plain" : "quiet"}
        icon={SquareCheck}
        aria-pressed={selection.picking}
        onClick={selection.picking ? selection.clear : selection.pick}
      >
        <span className="max-sm:sr-only">Select</span>
      </Button>
      {phase !== undefined && (
        <Button icon={X} title="Show every phase" onClick={() => setParam("phase", null)}>
          Only {shorten(phase, 24)}
        </Button>
      )}
      <Allowed to="createCard">
        <Button icon={Plus} shortcut="C" className="ml-auto" onClick={() => open("newCard")}>
          <span className="max-sm:sr-only">New card</span>
        </Button>
      </Allowed>
    </div>
  );
}

function SearchBox({ search, onSearch }: SearchProps) {
  const input = useRef<HTMLInputElement>(null);
  useShortcut("/", () => input.current?.select());

  return (
    <label className="flex h-7 pointer-coarse:h-9 min-w-28 max-w-56 flex-1 items-center gap-1.5 rounded-md border bg-raised pr-1 pl-2 text-faint text-sm focus-within:border-accent">
      <Search />
      <input
        ref={input}
        aria-label="Search cards"
        placeholder="Search cards"
        className="w-0 flex-1 text-ink outline-none placeholder:text-faint"
        value={search}
        onChange={(event) => onSearch(event.target.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Escape") onSearch("");
          if (key === "Escape" || key === "Enter") currentTarget.blur();
        }}
      />
      <Kbd>/</Kbd>
    </label>
  );
}
