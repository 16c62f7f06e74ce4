title: Audit the release
goal: Measure the server, run its tests and checks, and archive the results before the release.
workers: 6
phases:
  - name: Survey
    cards:
      - { key: scheduler, title: Measure the scheduler, profile: surveyor }
      - { key: store, title: Measure the store, profile: surveyor }
      - { key: runners, title: Measure the runners, profile: surveyor }
      - { key: board, title: Measure the board, profile: surveyor }
      - { key: config, title: Measure the config, profile: surveyor }
      - { key: plan, title: Measure the plans, profile: surveyor }
      - { key: sandbox, title: Measure the sandbox, profile: surveyor }
      - { key: workspaces, title: Measure the workspaces, profile: surveyor }
      - { key: operations, title: Measure the operations, profile: surveyor }
      - { key: features, title: Measure the features, profile: surveyor }
      - { key: cli, title: Measure the command line, profile: surveyor }
      - key: largest
        title: Find the largest files
        prompt: Name the three longest source files, and keep the whole ranking.
        after: [scheduler, store, runners]
        run: node e2e/screenshots/rank.js lib
  - name: Check
    cards:
      - { key: changelog, title: Check that there is a changelog, run: ls CHANGELOG.md, priority: 2 }
      - key: lengths
        title: Keep files under 300 lines
        priority: 2
        run: awk '$1 > 300 { print $2 " has " $1 " lines." > "/dev/stderr"; exit 1 }' ranking.txt
      - { key: licence, title: Read the licence, run: head -1 LICENSE, review: true, priority: 2 }
      - { key: dispatcher, title: Test the dispatcher, profile: tester, priority: 1 }
      - { key: gateway, title: Test the model gateway, profile: tester, priority: 1 }
      - { key: agent, title: Test the built-in agent, profile: tester, priority: 1 }
      - { key: providers, title: Test the providers, profile: tester }
      - { key: forecast, title: Test the forecasts, profile: tester }
      - { key: delegation, title: Test delegation, profile: tester }
      - { key: reports, title: Test the reports, profile: tester }
      - { key: import, title: Test the importers, profile: tester }
      - { key: archives, title: Test the archives, profile: tester }
      - { key: hybrid, title: Test messages, profile: tester }
      - { key: upkeep, title: Test backups, profile: tester }
      - { key: types, title: Check the types, run: node_modules/.bin/tsc }
  - name: Publish
    mode: sequential
    approve: true
    cards:
      - { key: archive, title: Archive the results, run: tar czf audit.tgz ranking.txt *.log }
      - { key: checksum, title: Take the archive's checksum, run: cksum audit.tgz }
