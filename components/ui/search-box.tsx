import { Search } from "lucide-react";
import { useRef } from "react";
import { Kbd } from "./kbd";
import { useShortcut } from "./use-shortcut";

export interface SearchProps {
  search: string;
  onSearch: (search: string) => void;
}

/** The slash key goes to it, and Escape empties it. */
export function SearchBox({ label, search, onSearch }: SearchProps & { label: string }) {
  const input = useRef<HTMLInputElement>(null);
  useShortcut("/", () => input.current?.select());

  return (
    <label className="flex h-7 pointer-coarse:h-9 mr-1 min-w-16 max-w-56 flex-1 items-center gap-1.5 rounded-md border bg-raised pr-1 pl-2 text-faint text-sm focus-within:border-accent">
      <Search />
      <input
        ref={input}
        aria-label={label}
        placeholder="Search"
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
  );
}
