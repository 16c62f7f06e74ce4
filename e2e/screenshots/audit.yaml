title: Audit the release
goal: Measure the server, review the web app, and publish what should change before the release.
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
        run: node rank.mjs lib
  - name: Review
    workers: 3
    cards:
      - { key: changelog, title: Check that the changelog is ready, run: ls CHANGELOG.md, priority: 2 }
      - { key: board, title: Review the board and its drags, profile: reader, priority: 1 }
      - { key: data, title: Review live updates, profile: reader, priority: 1 }
      - { key: card, title: Review the card panel, profile: reader, priority: 1 }
      - { key: frame, title: Review the frame, profile: reader }
  - name: Publish
    mode: sequential
    approve: true
    cards:
      - { key: report, title: Write the report, run: cat > report.md }
      - { key: archive, title: Archive the report, run: gzip report.md }
