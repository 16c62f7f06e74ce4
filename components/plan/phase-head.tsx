import { Lock, SlidersHorizontal } from "lucide-react";
import { useEdit } from "@/components/data/editing";
import { ModeGlyph } from "@/components/swarm/mode-glyph";
import { termsOf } from "@/components/swarm/phase-tile";
import { Button, IconButton } from "@/components/ui/button";
import { Chip } from "@/components/ui/chip";
import { Popover } from "@/components/ui/popover";
import { PhaseForm, type PhasePlace } from "./phase-form";

interface PhaseHeadProps extends PhasePlace {
  size: number;
  editable: boolean;
}

export function PhaseHead({ swarm, phase, position, size, editable }: PhaseHeadProps) {
  const edit = useEdit(swarm.id);
  const { id, name, mode, gate } = phase;
  const [modeName, ...terms] = termsOf(phase);
  const other = mode === "parallel" ? "sequential" : "parallel";
  const modeLook = (
    <>
      <ModeGlyph mode={mode} />
      {modeName}
    </>
  );

  return (
    <header className="space-y-1 px-2 pt-2 pb-1.5">
      <div className="flex items-center gap-1.5 pl-1">
        <h2 title={name} className="wrap-anywhere line-clamp-2 text-balance font-medium leading-tight">
          {name}
        </h2>
        <span className="mr-auto text-faint text-sm">{size.toLocaleString("en")}</span>
        {editable ? (
          <Button
            variant="quiet"
            title={`Make it ${other}`}
            onClick={() => edit.mutate((api) => api.editPhase({ id, mode: other }))}
          >
            {modeLook}
          </Button>
        ) : (
          <span className="flex h-7 items-center gap-1.5 pr-1 text-sm text-soft">{modeLook}</span>
        )}
        {editable && (
          <Popover
            label={`Settings of ${name}`}
            trigger={<IconButton label={`Settings of ${name}`} icon={SlidersHorizontal} />}
          >
            {(close) => <PhaseForm swarm={swarm} phase={phase} position={position} close={close} />}
          </Popover>
        )}
      </div>
      <div className="flex flex-wrap gap-1 pl-1 empty:hidden">
        {gate && <Chip icon={Lock}>{gate === "closed" ? "Needs approval" : "Approved"}</Chip>}
        {terms.map((term) => (
          <Chip key={term}>{term}</Chip>
        ))}
      </div>
    </header>
  );
}
