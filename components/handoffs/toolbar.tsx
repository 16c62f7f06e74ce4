import { Eye, EyeOff, Search } from "lucide-react";
import { useRef } from "react";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { useShortcut } from "@/components/ui/use-shortcut";

interface ToolbarProps {
  search: string;
  onSearch: (search: string) => void;
  /** Whether the cards that have not ended are listed. Undefined if there are none. */
  coming: boolean | undefined;
  onComing: (coming: boolean) => void;
  note: string;
}

export function Toolbar({ search, onSearch, coming, onComing, note }: ToolbarProps) {
  const input = useRef<HTMLInputElement>(null);
  useShortcut("/", () => input.current?.select());
  return (
    <div className="flex shrink-0 items-center gap-1.5 px-3 py-2 md:px-4">
      <label className="flex h-7 pointer-coarse:h-9 min-w-28 max-w-64 flex-1 items-center gap-1.5 rounded-md border bg-raised pr-1 pl-2 text-faint text-sm focus-within:border-accent">
        <Search />
        <input
          ref={input}
          aria-label="Search handoffs"
          placeholder="Search handoffs"
          maxLength={1000}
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
      {coming !== undefined && (
        <Button variant={coming ? "quiet" : "plain"} icon={coming ? EyeOff : Eye} onClick={() => onComing(!coming)}>
          {coming ? "Hide" : "Show"} what is to come
        </Button>
      )}
      <p className="ml-auto truncate pl-2 text-faint text-sm max-md:hidden">{note}</p>
    </div>
  );
}
