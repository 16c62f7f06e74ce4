# Coding agents on a git repository: one agrees the contract, three build on it side by side, and one joins it up.
# Copy this to the top of a Node project, and change the goal, the paths and the commands to suit it.
# The profiles are those of configs/subscription.yaml. Afterwards: muster diff SWARM, then muster merge SWARM.

title: Export to CSV
goal: People can export their orders as a CSV file, from the API and from the orders page.
dir: .
workspace: worktree
setup: npm ci
profile: coder

phases:
  - name: Contract
    mode: sequential
    cards:
      - key: contract
        prompt: >
          Define the export in src/shared/export.ts: the route, its options and the columns, as types and constants.
          Implement nothing. Three others will build on this without talking to each other, so leave nothing open.
        owns: [src/shared]
        check: npx tsc --noEmit
        review: true # a mistake here would be built three times

  - name: Build
    cards:
      - key: api
        prompt: Implement the export route, with tests. Stream the rows.
        owns: [src/server, test/server]
        check: npm test
        review: reviewer
      - key: page
        prompt: Add an Export button to the orders page, with tests. Show a failure to the user.
        owns: [src/web, test/web]
        check: npm test
        review: reviewer
      - key: docs
        profile: writer
        prompt: Document the export for users of the page and of the API.
        owns: [docs]

  - name: Integrate
    mode: sequential
    cards:
      - key: integrate
        prompt: >
          Add a test that exports through the page and the real route, and mend what it finds.
          If the parts cannot be made to meet the goal, fail and say why.
        check: npm test && npm run build
