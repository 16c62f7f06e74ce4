import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { useBoards } from "@/components/data/boards";
import { useProfiles } from "@/components/data/profiles";
import { useCreateToken } from "@/components/data/settings";
import type { OverlayProps } from "@/components/navigation/overlays";
import { ROLE_LOOKS } from "@/components/status/actors";
import { SubmitButton } from "@/components/ui/button";
import { Choice, Choices, Radios } from "@/components/ui/choices";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import type { TokenRole } from "@/lib/board/token";
import { SecretDialog } from "./secret-dialog";

const RIGHTS: Record<TokenRole, string> = {
  agent: "Creates work for profiles, and controls what it created.",
  reviewer: "Reads the work, and may answer, approve, comment, retry and pause.",
  worker: "Runs cards elsewhere: those of external profiles, or of a queue.",
  owner: "Does everything, which includes running any command as you.",
};

const FOR_PEOPLE: TokenRole[] = ["reviewer", "owner"];
const FOR_PROGRAMS: TokenRole[] = ["agent", "worker", "reviewer", "owner"];

export function NewTokenDialog({ link, onClose }: OverlayProps & { link: boolean }) {
  const create = useCreateToken();
  const [role, setRole] = useState<TokenRole>(link ? "reviewer" : "agent");
  const [boards, setBoards] = useState<string[]>();
  const [profiles, setProfiles] = useState<string[]>();
  const allBoards = useBoards().data?.map(({ name }) => name);
  const allProfiles = useProfiles().data?.flatMap(({ name }) => name ?? []);
  const offered = link ? FOR_PEOPLE : FOR_PROGRAMS;
  const roles = offered.map((value) => ({ value, label: ROLE_LOOKS[value].label, description: RIGHTS[value] }));
  if (create.data) return <SecretDialog made={create.data} onClose={onClose} />;

  function submit({ name = "", tokens, usd }: Record<string, string | undefined>) {
    const [dailyTokens, dailyUsd] = [tokens, usd].map((typed) => (typed ? Number(typed) : undefined));
    const dailyBudget = tokens || usd ? { tokens: dailyTokens, usd: dailyUsd } : undefined;
    if (!create.isPending)
      create.mutate({ name, role, link, ...(role !== "owner" && { boards, profiles, dailyBudget }) });
  }

  return (
    <Dialog
      wide
      title={link ? "New sign-in link" : "New token"}
      onClose={onClose}
      onSubmit={submit}
      actions={<SubmitButton label={link ? "Create link" : "Create token"} disabled={create.isPending} />}
    >
      <Field label="Name" hint="Whatever it does is recorded under this name.">
        <Input name="name" required placeholder={link ? "Who is it for?" : "What will hold it?"} />
      </Field>
      <Radios legend="Role" name="role" options={roles} chosen={role} onChoose={setRole} />
      {role !== "owner" && (
        <div className="grid gap-3 sm:grid-cols-2">
          <Narrowing noun="board" names={allBoards} chosen={boards} onChange={setBoards} />
          <Narrowing noun="profile" names={allProfiles} chosen={profiles} onChange={setProfiles} />
        </div>
      )}
      {role === "agent" && (
        <div className="flex gap-3">
          <Field label="US dollars a day">
            <Input name="usd" type="number" min={0} step="any" placeholder="No limit" />
          </Field>
          <Field label="Model tokens a day">
            <Input name="tokens" type="number" min={1} placeholder="No limit" />
          </Field>
        </div>
      )}
      <Faults error={create.error} />
    </Dialog>
  );
}

interface NarrowingProps {
  noun: string;
  names?: string[];
  /** Undefined is all of them, and any that are added later. */
  chosen: string[] | undefined;
  onChange: (chosen: string[] | undefined) => void;
}

function Narrowing({ noun, names = [], chosen = [], onChange }: NarrowingProps) {
  if (names.length === 0) return null;
  function toggle(name: string) {
    const next = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
    onChange(next.length > 0 ? next : undefined);
  }
  return (
    <Choices
      legend={`Only these ${noun}s`}
      hint={chosen.length === 0 ? `With none ticked, it has every ${noun}.` : `It sees and uses no other ${noun}.`}
    >
      {names.map((name) => (
        <Choice key={name} type="checkbox" label={name} checked={chosen.includes(name)} onChange={() => toggle(name)} />
      ))}
    </Choices>
  );
}
