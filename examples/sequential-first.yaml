# Agree first, then fan out: two steps in order, three independent counts side by side, then a check of them all.
# Every card is a command, so it needs no model and no key. It writes no files.
title: Count primes three ways
goal: Count the primes below a limit by three independent methods, and check that they agree.
dir: .
phases:
  - name: Agree
    mode: sequential
    cards:
      - { key: calibrate, title: Time this machine, run: node tasks/primes.js calibrate }
      - { key: contract, title: Fix the limit that every method must use, run: node tasks/primes.js contract }
  - name: Count
    mode: parallel
    cards:
      - { key: sieve, title: Sieve of Eratosthenes, run: node tasks/primes.js sieve, after: [contract] }
      - { key: division, title: Trial division, run: node tasks/primes.js division, after: [contract] }
      - { key: sundaram, title: Sieve of Sundaram, run: node tasks/primes.js sundaram, after: [contract] }
  - name: Check
    cards:
      - { key: compare, title: Check that the three counts agree, run: node tasks/primes.js compare }
