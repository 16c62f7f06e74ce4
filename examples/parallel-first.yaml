# Fan out, then decide: six measurements side by side, then two steps in order, once a person approves.
# Every card is a command, so it needs no model and no key. It only reads files, so each is safe to repeat:
# with attempts above 1, one that is cut short by a crash or a shutdown starts again unasked.
title: Choose a compression format
goal: Measure six compression settings on this machine, and recommend one for large downloads.
dir: .
phases:
  - name: Measure
    mode: parallel
    workers: 3
    cards:
      - { key: gzip-1, title: "Gzip, fastest", run: node tasks/measure.js gzip 1, attempts: 2 }
      - { key: gzip-6, title: "Gzip, default", run: node tasks/measure.js gzip 6, attempts: 2 }
      - { key: gzip-9, title: "Gzip, smallest", run: node tasks/measure.js gzip 9, attempts: 2 }
      - { key: brotli-1, title: "Brotli, fastest", run: node tasks/measure.js brotli 1, attempts: 2 }
      - { key: brotli-5, title: "Brotli, balanced", run: node tasks/measure.js brotli 5, attempts: 2 }
      - { key: brotli-9, title: "Brotli, smaller", run: node tasks/measure.js brotli 9, attempts: 2 }
  - name: Decide
    mode: sequential
    approve: true
    cards:
      - { key: rank, title: Rank the settings by size and speed, run: node tasks/rank.js, attempts: 2 }
      - { key: recommend, title: Recommend a setting, run: node tasks/recommend.js, after: [rank], attempts: 2 }
