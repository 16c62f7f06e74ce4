# Is a team faster than one agent on this job? It needs a profile "coder" that can write and has the tool `delegate`.
title: One agent or several
measure: time
varies: [shape]
profile: coder
budget: { tokens: 500000 }
timeout: 15m
tasks:
  - name: text-tools
    goal: |
      Write three ES modules, each with one default export:
      slug.mjs turns a title into lower-case words joined by dashes;
      wrap.mjs takes a text and a width, and breaks it at spaces into an array of lines;
      roman.mjs turns a number from 1 to 3999 into a Roman numeral.
    items: [slug.mjs, wrap.mjs, roman.mjs]
    judge: judge
    check: node judge.mjs
variants:
  - { name: single }
  - { name: planned, template: build }
  - { name: centralized, template: orchestrator }
  - { name: hybrid, template: orchestrator-peers }
