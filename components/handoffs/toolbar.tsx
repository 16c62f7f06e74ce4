import { Eye, EyeOff } from "lucide-react";
import { Button } from "@/components/ui/button";
import { SearchBox, type SearchProps } from "@/components/ui/search-box";

interface ToolbarProps extends SearchProps {
  /** Whether the cards that have not ended are listed. Undefined if there are none. */
  coming: boolean | undefined;
  onComing: (coming: boolean) => void;
  note: string;
}

export function Toolbar({ search, onSearch, coming, onComing, note }: ToolbarProps) {
  return (
    <div className="flex shrink-0 items-center gap-1.5 px-3 py-2 md:px-4">
      <SearchBox label="Search handoffs" search={search} onSearch={onSearch} />
      {coming !== undefined && (
        <Button variant={coming ? "quiet" : "plain"} icon={coming ? EyeOff : Eye} onClick={() => onComing(!coming)}>
          {coming ? "Hide" : "Show"} what is to come
        </Button>
      )}
      <p className="ml-auto truncate pl-2 text-faint text-sm max-md:hidden">{note}</p>
    </div>
  );
}
