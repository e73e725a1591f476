# Retrains every night, and deploys the new model only if it is shown to be no worse.
#
# Before the first run:
#   1. Add the secrets named under `env`, and the variable SPLOGSIEVE_URL, to this repository.
#      The Cloudflare token must be able to edit Workers, D1 and R2.
#   2. npx splogsieve import YOUR-EXPORTS --out corpus.jsonl.gz
#   3. npx splogsieve storage put corpus.jsonl.gz
name: Retrain splogsieve

on:
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:

concurrency: splogsieve

permissions:
  contents: read

jobs:
  retrain:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      SPLOGSIEVE_URL: ${{ vars.SPLOGSIEVE_URL }}
      # Optional: where the database and the bucket are.
      SPLOGSIEVE_LOCATION: ${{ vars.SPLOGSIEVE_LOCATION }}
      SPLOGSIEVE_JURISDICTION: ${{ vars.SPLOGSIEVE_JURISDICTION }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Install
        run: npm ci

      - name: Fetch the corpus and the champion
        env: &secrets
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
          SPLOGSIEVE_API_KEY: ${{ secrets.SPLOGSIEVE_API_KEY }}
          SPLOGSIEVE_ADMIN_KEY: ${{ secrets.SPLOGSIEVE_ADMIN_KEY }}
          # Only for Akismet clients.
          SPLOGSIEVE_AKISMET_KEY: ${{ secrets.SPLOGSIEVE_AKISMET_KEY }}
          # Only with the setting webhookUrl.
          SPLOGSIEVE_WEBHOOK_SECRET: ${{ secrets.SPLOGSIEVE_WEBHOOK_SECRET }}
        run: |
          : "${SPLOGSIEVE_URL:?Add the address of the Worker to this repository as the variable SPLOGSIEVE_URL.}"
          npx splogsieve storage get corpus.jsonl.gz champion.json
          if [ ! -f corpus.jsonl.gz ]; then
            echo "::error::There is no corpus yet. Follow the steps at the top of this workflow."
            exit 1
          fi

      - name: Pull labels and erasures
        env: *secrets
        run: |
          if [ -f champion.json ] || curl -fsS -o /dev/null "${SPLOGSIEVE_URL%/}/health"; then
            npx splogsieve pull "$SPLOGSIEVE_URL" --out corpus.jsonl.gz
            npx splogsieve storage put corpus.jsonl.gz
          else
            echo "First run: there is no Worker to pull from yet."
          fi

      # The champion and the challenger never see the test side, which keeps each night's comparison fair.
      - name: Train a challenger
        run: |
          npx splogsieve split corpus.jsonl.gz --train train.jsonl --test test.jsonl
          npx splogsieve train train.jsonl --out challenger.json

      - name: Compare with the champion
        id: gate
        run: |
          status=0
          npx splogsieve compare champion.json challenger.json test.jsonl --first-run --summary "$GITHUB_STEP_SUMMARY" || status=$?
          case $status in
            0) echo "passed=true" >> "$GITHUB_OUTPUT" ;;
            1) echo "::warning::The new model was not deployed. The job summary says why." ;;
            *) exit "$status" ;;
          esac

      # Give both train commands the same options.
      - name: Train again on every label
        if: steps.gate.outputs.passed == 'true'
        run: npx splogsieve train corpus.jsonl.gz --out model.json

      - name: Deploy, check /health, and roll back if it is wrong
        if: steps.gate.outputs.passed == 'true'
        env: *secrets
        run: |
          npx splogsieve deploy --check "$SPLOGSIEVE_URL"
          cp challenger.json champion.json
          npx splogsieve storage put champion.json model.json
