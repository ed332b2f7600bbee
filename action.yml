name: skillwright
description: Checks Agent Skills, annotates the pull request, and sums up what it changes for the model.
branding:
  icon: check-circle
  color: blue
inputs:
  project:
    description: The folder to check.
    default: .
  strict:
    description: Fail on warnings too.
    default: 'false'
  base:
    description: >-
      The revision that the summary compares with. In a pull request, the default is the first parent of the merge
      commit. Empty for no summary.
    default: ${{ github.event.pull_request.base.sha }}
runs:
  using: composite
  steps:
    - name: Build skillwright
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --no-audit --no-fund
    - name: Check the skills
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        STRICT: ${{ inputs.strict }}
        BASE: ${{ inputs.base }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
