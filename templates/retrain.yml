# Retrains every night, and deploys the new model only if it does no worse than what was served.
#
# Before the first run:
#   1. npx splogsieve deploy
#   2. Add the secrets named under `env`, and the variable SPLOGSIEVE_URL, to this repository.
#      The Cloudflare token must be able to edit Workers, D1 and R2.
#   3. If you have labelled posts from before:
#      npx splogsieve import YOUR-EXPORTS --out corpus.jsonl.gz && npx splogsieve storage put corpus.jsonl.gz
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

      - name: Fetch the corpus and the model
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
          npx splogsieve storage get corpus.jsonl.gz model.json

      - name: Retrain
        id: retrain
        env: *secrets
        run: |
          status=0
          npx splogsieve retrain "$SPLOGSIEVE_URL" --corpus corpus.jsonl.gz --model model.json > outcome.txt || status=$?
          sed 's/^/    /' outcome.txt | tee -a "$GITHUB_STEP_SUMMARY"
          case $status in
            0) echo "replaced=true" >> "$GITHUB_OUTPUT" ;;
            1) ;;
            *) exit "$status" ;;
          esac
          npx splogsieve storage put corpus.jsonl.gz

      - name: Deploy, check /health, and roll back if it is wrong
        if: steps.retrain.outputs.replaced == 'true'
        env: *secrets
        run: |
          npx splogsieve deploy --check "$SPLOGSIEVE_URL"
          npx splogsieve storage put model.json
