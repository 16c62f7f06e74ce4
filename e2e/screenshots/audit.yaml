title: Audit the release
goal: Measure the server, run its tests and checks, and archive the results before the release.
workers: 4
phases:
  - name: Survey
    cards:
      - { key: scheduler, title: Measure the scheduler, profile: surveyor }
      - { key: store, title: Measure the store, profile: surveyor }
      - { key: runners, title: Measure the runners, profile: surveyor }
      - key: largest
        title: Find the largest files
        prompt: Name the three longest source files, and keep the whole ranking.
        after: [scheduler, store, runners]
        run: node e2e/screenshots/rank.js lib
  - name: Check
    workers: 3
    cards:
      - { key: changelog, title: Check that there is a changelog, run: ls CHANGELOG.md, priority: 2 }
      - { key: dispatcher, title: Test the dispatcher, profile: tester, priority: 1 }
      - { key: gateway, title: Test the model gateway, profile: tester, priority: 1 }
      - { key: agent, title: Test the built-in agent, profile: tester, priority: 1 }
      - { key: types, title: Check the types, run: node_modules/.bin/tsc }
  - name: Publish
    mode: sequential
    approve: true
    cards:
      - { key: archive, title: Archive the results, run: tar czf audit.tgz ranking.txt *.log }
      - { key: checksum, title: Take the archive's checksum, run: cksum audit.tgz }
