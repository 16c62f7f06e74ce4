# Coding agents on subscriptions that you already have. Muster needs no key: each program uses its own login.
# Sign in to each in a terminal, copy this to ~/.muster/config.yaml, and run `muster doctor`.

limits:
  workers: 4

defaults:
  timeout: 2h
  budget: { tokens: 3000000 } # for each card, by what its program reports

profiles:
  coder:
    description: Changes code and runs its tests.
    agent: claude
    workers: 2 # more workers reach the usage limit sooner; the cards then wait for its reset
    constraints: Run the tests before you finish. Do not push.

  writer:
    description: Writes and edits documents.
    agent: claude # the same login as coder, so the two rest together
    model: sonnet
    workers: 1

  reviewer:
    description: Reads a change and reports its faults.
    agent: codex
    permissions: ask
    prompt: You review code. Report each fault with its file and line, and change nothing.
