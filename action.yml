name: rds-sim plan
description: Shows what a pull request will do to the RDS databases that ACK or Crossplane manages
branding: {icon: database, color: blue}

inputs:
  path:
    description: The file or folder of manifests
    default: .
  render:
    description: A shell command that prints the manifests, in place of `path`. It runs in each commit's root.
    default: ""
  base:
    description: The commit to plan against
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  arguments:
    description: More arguments for `rds-sim plan`, one on each line
    default: ""

outputs:
  markdown:
    description: The path of a file that holds the plan as Markdown
    value: ${{ steps.plan.outputs.markdown }}
  sarif:
    description: The path of a file that holds the plan as SARIF
    value: ${{ steps.plan.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: installed
      shell: bash
      run: echo "path=$(command -v rds-sim || true)" >> "$GITHUB_OUTPUT"
    - id: source
      if: steps.installed.outputs.path == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/digest" >> "$GITHUB_OUTPUT"'
    - id: cache
      if: steps.installed.outputs.path == ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/rds-sim
        key: rds-sim-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.installed.outputs.path == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH/sim" --root "$RUNNER_TEMP/rds-sim"
    - id: plan
      shell: bash
      env:
        RDS_SIM: ${{ steps.installed.outputs.path || format('{0}/rds-sim/bin/rds-sim', runner.temp) }}
        PLAN_PATH: ${{ inputs.path }}
        PLAN_RENDER: ${{ inputs.render }}
        PLAN_BASE: ${{ inputs.base }}
        PLAN_ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/action/plan"'
