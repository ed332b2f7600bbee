#!/usr/bin/env bash
# The GitHub action. PROJECT, STRICT and BASE are its inputs, and PULL_BASE and PULL_HEAD the commits that the event of
# a pull request names. Only `check` decides whether it fails.
set -uo pipefail

skillwright() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@" --project "$PROJECT"; }

# A pull request is checked out merged into the tip of its base branch, which can be ahead of the commit that the event
# names. Against that commit, other people's changes would count as the pull request's.
if [[ -n $BASE && $BASE == "${PULL_BASE:-}" ]]; then
  # A shallow clone hides the parents from `rev-parse`, but the commit still names them.
  read -r first second < <(git -C "$PROJECT" cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | tr '\n' ' ')
  if [[ -n $second && $second == "${PULL_HEAD:-}" ]]; then
    BASE=$first
  else
    BASE=$(git -C "$PROJECT" merge-base HEAD "$BASE" 2> /dev/null || echo "$BASE")
  fi
fi

annotated=false
if [[ -n $BASE ]]; then
  # A checkout holds a single commit, unless it was asked for more.
  git -C "$PROJECT" cat-file -e "$BASE^{commit}" 2> /dev/null ||
    git -C "$PROJECT" fetch --quiet --no-tags --depth=1 origin -- "$BASE"
  skillwright diff --base "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY"
  if (($? > 1)); then
    echo '::warning::There is no summary, because the base revision could not be compared with.'
  else
    skillwright diff --base "$BASE" --format github
    annotated=true
  fi
fi

check=(check --format github)
if [[ $STRICT == true ]]; then check+=(--strict); fi
# `diff` annotates the same findings, with the new ones first.
if [[ $annotated == true ]]; then skillwright "${check[@]}" > /dev/null; else skillwright "${check[@]}"; fi
