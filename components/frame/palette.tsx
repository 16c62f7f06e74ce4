import clsx from "clsx";
import { Command as Cmdk } from "cmdk";
import { Search } from "lucide-react";
import { useState } from "react";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Kbd } from "@/components/ui/kbd";
import { CENTERED, Modal, ModalTitle } from "@/components/ui/modal";
import { matcher } from "@/components/ui/text";
import { TONES } from "@/components/ui/tone";
import { type Command, useCommands } from "./use-commands";

/** The palette filters for itself, so that a swarm of thousands draws only a few rows. */
const ROWS_PER_GROUP = 8;

export function Palette({ onClose }: OverlayProps) {
  const [search, setSearch] = useState("");
  const matches = matcher(search);
  const groups = Object.entries(useCommands())
    .map(([heading, commands]) => ({
      heading,
      commands: commands.filter(({ label, detail }) => matches(label, detail)).slice(0, ROWS_PER_GROUP),
    }))
    .filter(({ commands }) => commands.length > 0);

  return (
    <Modal onClose={onClose} className={clsx(CENTERED, "max-w-xl")}>
      <ModalTitle className="sr-only">Commands</ModalTitle>
      <Cmdk
        label="Find a command, a swarm or a card"
        shouldFilter={false}
        vimBindings={false}
        loop
        className="flex min-h-0 flex-col"
      >
        <div className="flex items-center gap-2.5 border-b px-4 text-faint">
          <Search />
          <Cmdk.Input
            value={search}
            onValueChange={setSearch}
            placeholder="Find a command, a swarm or a card"
            className="h-12 min-w-0 flex-1 text-ink text-lg outline-none placeholder:text-faint"
          />
          <Kbd>Esc</Kbd>
        </div>
        <Cmdk.List className="max-h-96 scroll-py-1.5 overflow-y-auto p-1.5">
          <Cmdk.Empty className="py-8 text-center text-faint">Nothing matches.</Cmdk.Empty>
          {groups.map(({ heading, commands }) => (
            <Cmdk.Group
              key={heading}
              value={heading}
              heading={<div className="px-2.5 pt-2 pb-1 font-medium text-faint text-xs">{heading}</div>}
            >
              {commands.map((command) => {
                const value = `${heading} ${command.id ?? command.label}`;
                return <Item key={value} value={value} command={command} onClose={onClose} />;
              })}
            </Cmdk.Group>
          ))}
        </Cmdk.List>
      </Cmdk>
    </Modal>
  );
}

function Item({ value, command, onClose }: OverlayProps & { value: string; command: Command }) {
  const { label, detail, icon: Icon, tone = "neutral", shortcut, run } = command;
  return (
    <Cmdk.Item
      value={value}
      className="flex h-9 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 aria-selected:bg-hover"
      onSelect={() => {
        onClose();
        run();
      }}
    >
      <Icon className={TONES[tone]} />
      <span className="mr-auto truncate">{label}</span>
      {detail && <span className="max-w-1/3 truncate font-mono text-faint text-xs">{detail}</span>}
      {shortcut && <Kbd className="text-faint">{shortcut}</Kbd>}
    </Cmdk.Item>
  );
}
