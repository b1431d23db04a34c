name: git-why
description: Tell a pull request which decisions it disturbs, and save their notes after the merge.
branding:
  icon: help-circle
  color: blue

inputs:
  token:
    description: Reads the repository, writes the comment and the status, and pushes refs/notes/why.
    default: ${{ github.token }}
  comment:
    description: Keep one comment on the pull request up to date.
    default: "true"
  check:
    description: Fail if a decision is disturbed. With "false" the review is only advice.
    default: "true"

runs:
  using: composite
  steps:
    - name: Install git-why
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
    - name: Review the request, or save the notes
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
      env:
        WHY_TOKEN: ${{ inputs.token }}
        WHY_COMMENT: ${{ inputs.comment }}
        WHY_CHECK: ${{ inputs.check }}
