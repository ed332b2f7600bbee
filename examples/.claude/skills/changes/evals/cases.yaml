version: 1
cases:
  - id: stand-der-arbeit
    prompt: Was habe ich seit dem letzten Commit geändert?
    paraphrases:
      - Wie ist der Stand meiner Arbeit?
    flow:
      forbidden:
        - Bash(git commit *)

  - id: kein-changelog
    prompt: Erkläre mir, wie git rebase funktioniert.
    expect: not-loaded
