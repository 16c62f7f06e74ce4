import { usePathname, useRouter } from "next/navigation";
import { useState } from "react";
import { useCreateCard } from "@/components/data/cards";
import { useSwarm } from "@/components/data/swarms";
import { FanOutFields, withFanOut } from "@/components/fan-out/fields";
import type { OverlayProps } from "@/components/navigation/overlays";
import { useParam } from "@/components/navigation/params";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Options, Select, TextArea } from "@/components/ui/field";
import { shorten } from "@/lib/board/words";
import type { PhaseView } from "@/lib/contract/views";
import { Faults } from "./faults";
import { StartOrDraft } from "./start-or-draft";

/** Adds to the open swarm, and anywhere else makes a loose card. The fields are named as in a plan. */
export function NewCardDialog({ onClose }: OverlayProps) {
  const router = useRouter();
  const path = usePathname();
  const board = useBoard().name;
  const swarm = useSwarm(useParam("id")).data;
  const create = useCreateCard(swarm?.id);

  function submit({ draft, after, ...written }: Record<string, string | undefined>) {
    if (create.isPending) return;
    const fields = withFanOut(written);
    const card = swarm ? { ...fields, after: after?.split(",").filter((key) => key.trim()) } : { ...fields, board };
    const onSuccess = () => {
      if (!swarm && path !== "/cards") router.push(routes.looseCards(board));
      onClose();
    };
    create.mutate({ card, draft: draft !== undefined }, { onSuccess });
  }

  return (
    <Dialog
      wide
      title={swarm ? `New card in ${shorten(swarm.title, 50)}` : "New loose card"}
      onClose={onClose}
      onSubmit={submit}
      actions={<StartOrDraft label="Queue card" disabled={create.isPending} />}
    >
      <Field label="Title">
        <Input name="title" placeholder="What should be done?" />
      </Field>
      <WorkFields swarmId={swarm?.id} />
      <FanOutFields loose={!swarm} />
      {swarm && <PlaceFields phases={swarm.phases} />}
      <Faults error={create.error} />
    </Dialog>
  );
}

function WorkFields({ swarmId }: { swarmId: string | undefined }) {
  const { data: profiles = [], usual } = useProfilesHere(swarmId);
  const [chosen, choose] = useState<string>();
  const [text, setText] = useState("");
  const profile = chosen ?? usual ?? profiles[0]?.name ?? "";
  return (
    <>
      <Field label="Done by">
        <Select name="profile" value={profile} onText={choose}>
          {profiles.map(({ name, description }) => (
            <option key={name} value={name ?? ""}>
              {description ? `${name}: ${description}` : name}
            </option>
          ))}
          <option value="">A shell command</option>
        </Select>
      </Field>
      <Field label={profile ? "Prompt" : "Command"}>
        <TextArea name={profile ? "prompt" : "run"} code={!profile} rows={4} value={text} onText={setText} />
      </Field>
    </>
  );
}

function PlaceFields({ phases }: { phases: PhaseView[] }) {
  const filtered = useParam("phase");
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <Field label="Phase">
        <Select name="phase" defaultValue={(phases.find(({ id }) => id === filtered) ?? phases.at(-1))?.name}>
          <Options names={phases.map(({ name }) => name)} />
        </Select>
      </Field>
      <Field label="Waits for">
        <Input name="after" placeholder="Keys, with commas between" />
      </Field>
    </div>
  );
}
