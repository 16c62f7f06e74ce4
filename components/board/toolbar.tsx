import { ListFilter, Plus, Rows3, SquareCheck, UnfoldVertical } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { setParam, useParam } from "@/components/navigation/params";
import { Button } from "@/components/ui/button";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { SearchBox, type SearchProps } from "@/components/ui/search-box";
import { useShortcut } from "@/components/ui/use-shortcut";
import { shorten } from "@/lib/board/words";
import type { Filter } from "./filters";
import type { Selection } from "./selection";

const LANE_CHOICES = [
  { value: "", label: "No lanes" },
  { value: "phase", label: "Lanes by phase" },
  { value: "profile", label: "Lanes by profile" },
];

interface ToolbarProps extends SearchProps {
  hasPhases: boolean;
  filters: Filter[];
  filter: Filter | undefined;
  selection: Selection;
  full: boolean;
  onToggleFull: () => void;
}

/** Where the room is short, a button that is not in use shows only its icon. */
const NAME = "@max-[40rem]:sr-only";

export function Toolbar({ search, onSearch, hasPhases, filters, filter, selection, full, onToggleFull }: ToolbarProps) {
  const open = useOpenOverlay();
  const lanes = useParam("lanes") ?? "";
  const choices = LANE_CHOICES.filter(({ value }) => hasPhases || value !== "phase");
  useShortcut("f", onToggleFull);

  return (
    <div className="@container min-w-72 flex-1">
      <div className="flex items-center justify-end gap-0.5 px-1.5 py-1 @max-[40rem]:[&>button]:px-1.75">
        <SearchBox label="Search cards" search={search} onSearch={onSearch} />
        <Menu
          trigger={
            <Button variant={filter ? "plain" : "quiet"} icon={ListFilter} title="Filter">
              {filter ? shorten(filter.label, 16) : <span className={NAME}>Filter</span>}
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
          trigger={
            <Button variant={lanes ? "plain" : "quiet"} icon={Rows3} title="Lanes">
              <span className={NAME}>{(lanes && choices.find(({ value }) => value === lanes)?.label) || "Lanes"}</span>
            </Button>
          }
        >
          <MenuChoices value={lanes} choices={choices} onChange={(value) => setParam("lanes", value || null)} />
        </Menu>
        <Button
          variant={full ? "plain" : "quiet"}
          icon={UnfoldVertical}
          title="Full cards (F)"
          aria-pressed={full}
          onClick={onToggleFull}
        >
          <span className={NAME}>Full cards</span>
        </Button>
        <Button
          variant={selection.picking ? "plain" : "quiet"}
          icon={SquareCheck}
          title="Select"
          aria-pressed={selection.picking}
          onClick={selection.picking ? selection.clear : selection.pick}
        >
          <span className={NAME}>Select</span>
        </Button>
        <Allowed to="createCard">
          <Button icon={Plus} shortcut="C" title="New card" className="ml-1 px-2.5!" onClick={() => open("newCard")}>
            <span className={NAME}>New card</span>
          </Button>
        </Allowed>
      </div>
    </div>
  );
}
