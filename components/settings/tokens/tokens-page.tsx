"use client";

import { Ban, KeyRound, Link2, Plus } from "lucide-react";
import type { Action } from "@/components/actions/action";
import { ActionButton } from "@/components/actions/perform";
import { useTokens } from "@/components/data/settings";
import { ROLE_LOOKS } from "@/components/status/actors";
import { formatDollars, formatTokens } from "@/components/status/usage";
import { Chip } from "@/components/ui/chip";
import { DialogButton } from "@/components/ui/dialog-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Moment } from "@/components/ui/time";
import { list, shorten } from "@/lib/board/words";
import type { TokenView } from "@/lib/contract/tokens";
import { Entry, Listing } from "../listing";
import { SECTIONS } from "../sections";
import { SettingsPage } from "../settings-page";
import { NewTokenDialog } from "./new-token-dialog";

export function TokensPage() {
  return (
    <SettingsPage
      section={SECTIONS.tokens}
      about="Let a person, an agent or a worker in, with no more rights than they need."
      actions={
        <>
          <DialogButton label="New sign-in link" icon={Link2}>
            {(close) => <NewTokenDialog link onClose={close} />}
          </DialogButton>
          <DialogButton label="New token" variant="primary" icon={Plus}>
            {(close) => <NewTokenDialog link={false} onClose={close} />}
          </DialogButton>
        </>
      }
    >
      <Tokens />
    </SettingsPage>
  );
}

function Tokens() {
  const { data, error } = useTokens();
  const inOrder = data?.toReversed().sort((a, b) => Number(isSpent(a)) - Number(isSpent(b)));
  const text = "Only the owner’s own token works so far. Send a reviewer a sign-in link, or give an agent a token.";
  return (
    <Listing
      label="Tokens"
      query={{ data: inOrder, error }}
      empty={<EmptyState icon={KeyRound} title="No tokens yet" text={text} />}
    >
      {(token) => (
        <Entry
          key={token.name}
          icon={ROLE_LOOKS[token.role].icon}
          name={token.name}
          spent={isSpent(token)}
          badges={<Chip>{ROLE_LOOKS[token.role].label}</Chip>}
          summary={
            <>
              <span className="block text-soft">{describeScope(token)}</span>
              <Standing token={token} />
            </>
          }
          actions={!isSpent(token) && <ActionButton action={revocation(token.name)} />}
        />
      )}
    </Listing>
  );
}

function Standing({ token: { status, createdAt, linkExpiresAt, revokedAt } }: { token: TokenView }) {
  const words = {
    active: "Created",
    unopened: "Its link has not been opened, and expires",
    expired: "Its link expired unopened",
    revoked: "Revoked",
  };
  return (
    <>
      {words[status]} <Moment at={revokedAt ?? linkExpiresAt ?? createdAt} />
    </>
  );
}

function describeScope({ boards, profiles, dailyBudget }: TokenView): string {
  const { usd = null, tokens = null, spentUsd = 0, spentTokens = 0 } = dailyBudget ?? {};
  const terms = [
    boards ? `Boards: ${list(boards, 6)}` : "Every board",
    profiles ? `Profiles: ${list(profiles, 6)}` : "Every profile",
    usd !== null && `${formatDollars(spentUsd)} of ${formatDollars(usd)} today`,
    tokens !== null && `${formatTokens(spentTokens)} of ${formatTokens(tokens)} tokens today`,
  ];
  return terms.filter(Boolean).join(" · ");
}

function isSpent({ status }: TokenView): boolean {
  return status === "revoked" || status === "expired";
}

function revocation(name: string): Action {
  return {
    label: "Revoke",
    icon: Ban,
    verb: { name: "revokeToken", input: { name } },
    confirmation: {
      title: `Revoke “${shorten(name, 80)}”?`,
      text: "Whoever holds it is shut out at once, and its name cannot be used again. Its swarms carry on.",
      danger: true,
    },
  };
}
