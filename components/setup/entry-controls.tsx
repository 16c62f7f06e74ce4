import { Ellipsis, Pencil, Stethoscope, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Noun, useTrial } from "@/components/data/config";
import { Button, IconButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { EntryProps } from "./entry-dialog";
import { RemoveDialog } from "./remove-dialog";

interface EntryMenuProps extends EntryProps {
  editor: (close: () => void) => ReactNode;
}

/** Test, Edit and Remove. What a test finds is shown by `Findings`. */
export function EntryControls(props: EntryMenuProps & { noun: Noun }) {
  const { noun, name } = props;
  const trial = useTrial(noun, name);
  return (
    <>
      <Button icon={Stethoscope} aria-label={`Test ${name}`} onClick={() => trial.refetch({ cancelRefetch: false })}>
        Test
      </Button>
      <EntryMenu {...props} />
    </>
  );
}

export function EntryMenu({ config, noun, name, editor }: EntryMenuProps) {
  const [open, setOpen] = useState<"edit" | "remove">();
  const close = () => setOpen(undefined);
  return (
    <>
      <Menu trigger={<IconButton label={`More for ${name}`} icon={Ellipsis} />}>
        <MenuItem icon={Pencil} label="Edit" onSelect={() => setOpen("edit")} />
        <MenuItem icon={Trash2} label="Remove" onSelect={() => setOpen("remove")} />
      </Menu>
      {open === "edit" && editor(close)}
      {open === "remove" && <RemoveDialog config={config} noun={noun} name={name} onClose={close} />}
    </>
  );
}
