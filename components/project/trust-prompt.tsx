import { useEffect, useState } from "react";
import { useMay } from "@/components/data/me";
import { whenUntrusted } from "@/components/data/trust-gate";
import { TrustDialog } from "./trust-dialog";

interface Request {
  root: string;
  answer: (trusted: boolean) => void;
}

/** Asks the owner on behalf of every start that waits for trust. Anyone else just gets the refusal. */
export function TrustPrompt() {
  const mayTrust = useMay()("trustProject");
  const [waiting, setWaiting] = useState<Request[]>([]);
  useEffect(() => {
    if (mayTrust)
      return whenUntrusted((root) => new Promise((answer) => setWaiting((all) => [...all, { root, answer }])));
  }, [mayTrust]);

  const root = waiting[0]?.root;
  if (root === undefined) return null;
  function close(trusted: boolean) {
    const answered = waiting.filter((request) => request.root === root);
    for (const { answer } of answered) answer(trusted);
    setWaiting((all) => all.filter((request) => !answered.includes(request)));
  }
  return <TrustDialog key={root} root={root} label="Trust and go on" onClose={close} />;
}
