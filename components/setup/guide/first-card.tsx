import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { useBoardSettings } from "@/components/create/swarm/fields";
import { useCreateCard } from "@/components/data/cards";
import { routes } from "@/components/navigation/routes";
import { SubmitButton } from "@/components/ui/button";
import { Field, TextArea } from "@/components/ui/field";
import { Form, Kept } from "@/components/ui/form";

const PROMPT = "Say hello, and tell me in two sentences what you can do here. Change no file.";

export function FirstCard({ profile }: { profile: string }) {
  const router = useRouter();
  const { name: board, dir } = useBoardSettings();
  const create = useCreateCard(undefined);
  const [prompt, setPrompt] = useState(PROMPT);

  function submit() {
    const card = { title: "A first card", prompt, profile, board };
    create.mutate({ card }, { onSuccess: ({ id }) => router.push(routes.looseCard(board, id)) });
  }

  const place = dir ?? "a scratch directory, until you give the board one under Settings";
  return (
    <Form className="wrap-anywhere space-y-3.5" keep="first card" onSend={submit}>
      <Kept />
      <Field label="Prompt" hint={`This is a real run, and spends tokens. It works in ${place}.`}>
        <TextArea required rows={3} value={prompt} onText={setPrompt} />
      </Field>
      <Faults error={create.error} />
      <SubmitButton label="Run the card" icon={Play} disabled={create.isPending || create.isSuccess} />
    </Form>
  );
}
