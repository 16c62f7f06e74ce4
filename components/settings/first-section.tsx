"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { Page } from "@/components/navigation/page";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { useSections } from "./sections";

export function FirstSection() {
  const router = useRouter();
  const [board, slug] = [useBoard().name, useSections()[0]?.slug];
  useEffect(() => {
    if (slug) router.replace(routes.settings(board, slug));
  }, [board, slug, router]);
  return <Page title="Settings" />;
}
