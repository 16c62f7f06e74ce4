import { usePathname, useRouter } from "next/navigation";
import { useState } from "react";
import { useCreateCard } from "@/components/data/cards";
import { usePlanOutlook } from "@/components/data/places";
import { useSwarm } from "@/components/data/swarms";
import { FanOutFields, withFanOut } from "@/components/fan-out/fields";
import type { OverlayProps } from "@/components/navigation/overlays";
import { useParam } from "@/components/navigation/params";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Options, Select, TextArea } from "@/components/ui/field";
import type { Profile } from "@/lib/board/profile";
import { shorten } from "@/lib/board/words";
import type { PhaseView } from "@/lib/contract/views";
import { Faults } from "./faults";
import { PlaceField, usePlace } from "./place";
import { StartOrDraft } from "./start-or-draft";

/** Adds to the open swarm, and anywhere else makes a loose card. The fields are named as in a plan. */
export function NewCardDialog({ onClose }: OverlayProps) {
  const router = useRouter();
  const path = usePathname();
  const board = useBoard().name;
  const swarm = useSwarm(useParam("id")).data;
  const create = useCreateCard(swarm?.id);
  const place = usePlace("loose card");
  const { data: profiles = [], usual } = useProfilesHere(swarm?.id, swarm ? undefined : place.rested.dir);
  const [chosen, choose] = useState<string>();
  const [way, setWay] = useState("once");
  const profile = chosen ?? usual ?? profiles[0]?.name ?? "";
  // Who does a card, and how often, decides where it works. Its words do not.
  const sample = { ...(profile ? { profile, prompt: "…" } : { run: "true" }), ...(way === "bestOf" && { bestOf: 2 }) };
  const outlook = usePlanOutlook(
    swarm ? undefined : { plan: { cards: [sample] }, board, ...place.choice, brief: true },
  );

  function submit({ draft, after, ...written }: Record<string, string | undefined>) {
    if (create.isPending) return;
    const fields = withFanOut(written);
    const card = swarm ? { ...fields, after: after?.split(",").filter((key) => key.trim()) } : { ...fields, board };
    const onSuccess = () => {
      if (!swarm) place.forget();
      if (!swarm && path !== "/cards") router.push(routes.looseCards(board));
      onClose();
    };
    create.mutate({ card, ...(!swarm && place.demand), draft: draft !== undefined }, { onSuccess });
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
      <WorkFields profiles={profiles} profile={profile} onChoose={choose} />
      <FanOutFields loose={!swarm} onWay={setWay} />
      {swarm ? (
        <OrderFields phases={swarm.phases} />
      ) : (
        <PlaceField state={place} outlook={outlook} unsettled={way === "each"} />
      )}
      <Faults error={create.error} />
    </Dialog>
  );
}

interface WorkFieldsProps {
  profiles: Profile[];
  /** Empty for a shell command. */
  profile: string;
  onChoose: (profile: string) => void;
}

function WorkFields({ profiles, profile, onChoose }: WorkFieldsProps) {
  const [text, setText] = useState("");
  return (
    <>
      <Field label="Done by">
        <Select name="profile" value={profile} onText={onChoose}>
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

function OrderFields({ phases }: { phases: PhaseView[] }) {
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
