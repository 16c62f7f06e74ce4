import { useRouter } from "next/navigation";
import { routes } from "./routes";

/** For a dialog or a drawer: goes to an address, and closes. */
export function useLeave(onClose?: () => void) {
  const router = useRouter();
  return (href: string) => {
    router.push(href);
    onClose?.();
  };
}

/** For a dialog that has made a swarm. */
export function useOpenSwarm(onClose: () => void) {
  const leave = useLeave(onClose);
  return ({ id, view }: { id: string; view?: string }) => leave(routes.swarm(id, view));
}
