import { Bell, BellRing } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { useWatchWhileHidden } from "@/components/data/live/use-watch-while-hidden";
import { keyOf, useNeeds } from "@/components/data/needs";
import { useRemembered } from "@/components/data/remembered";
import { routes } from "@/components/navigation/routes";
import { NEED_LOOKS } from "@/components/status/needs";
import { attempt } from "@/components/ui/attempt";
import { Button } from "@/components/ui/button";
import { openingLine } from "@/components/ui/text";
import { count, list } from "@/lib/board/words";
import type { Need } from "@/lib/contract/need";
import { topicOf } from "@/lib/contract/progress";

const topicsSchema = z.array(z.literal("needs"));

const REFUSED = "This browser does not allow notifications from this page. Allow them in its settings for the site.";

function useWanted(): [boolean, (wanted: boolean) => void] {
  const [topics, remember] = useRemembered("notify of", topicsSchema);
  const allowed = "Notification" in window && Notification.permission === "granted";
  return [allowed && topics.length > 0, (wanted) => remember(wanted ? ["needs"] : [])];
}

export function NotificationSwitch() {
  const [wanted, setWanted] = useWanted();
  if (!("Notification" in window)) return null;

  async function turnOn() {
    if ((await Notification.requestPermission()) !== "granted") return toast(REFUSED);
    // Some phones grant the permission, and then show notifications only for installed apps.
    if (notify("Notifications are on", { body: "Muster will say when something needs you." })) setWanted(true);
    else toast("This browser shows no notifications from a page. A webhook can reach you instead.");
  }

  return (
    <Button icon={wanted ? BellRing : Bell} onClick={() => (wanted ? setWanted(false) : turnOn())}>
      {wanted ? "Stop notifying" : "Notify me"}
    </Button>
  );
}

/** Tells of new needs while the person is looking elsewhere. It draws nothing. */
export function NeedNotifier() {
  const [wanted] = useWanted();
  const { data: needs } = useNeeds();
  const router = useRouter();
  const known = useRef<Set<string>>(undefined);
  useWatchWhileHidden(wanted);

  const tell = useEffectEvent((fresh: Need[]) => {
    const [first] = fresh;
    if (!first || !wanted || document.hasFocus()) return;
    const [title, body] =
      fresh.length === 1
        ? [`${NEED_LOOKS[topicOf(first)].label}: ${first.title}`, openingLine(first.text)]
        : [`${count(fresh.length, "thing")} need you`, list(fresh.map((need) => need.title))];
    // Tabs that give the same tag make one notification between them.
    notify(title, { body, tag: keyOf(first) })?.addEventListener("click", () => {
      window.focus();
      router.push(routes.needs(first.swarm.board));
    });
  });

  useEffect(() => {
    if (!needs) return;
    tell(needs.filter((need) => known.current?.has(keyOf(need)) === false));
    known.current = new Set(needs.map(keyOf));
  }, [needs]);
  return null;
}

function notify(title: string, options: NotificationOptions): Notification | undefined {
  return attempt(() => new Notification(title, { icon: "/icon.svg", ...options }));
}
