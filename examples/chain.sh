#!/bin/sh
# Two loose cards, of which the second starts from the files of the first. Merging the second brings both.
# It needs no model and no key, and works in a temporary folder, with a repository and a Muster home of its own.
set -e
cd "$(mktemp -d)"
export MUSTER_HOME="$PWD/home"
unset MUSTER_URL MUSTER_TOKEN
git init --quiet --initial-branch=main project
cd project
git config user.name Example
git config user.email example@example.com

# An agent gets a worktree unasked. A command gets one here because the project protects a file.
echo 'protect: [muster.yaml]' > muster.yaml
git add muster.yaml
git commit --quiet --message Begin
muster trust --yes > /dev/null

muster add --key greet --title "Write the greeting" --run 'echo hello > greeting.txt' --wait
muster add --key shout --title "Shout it" --after greet --run 'tr a-z A-Z < greeting.txt > loud.txt' --wait
muster merge shout
cat greeting.txt loud.txt
