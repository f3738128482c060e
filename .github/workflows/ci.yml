name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The runner has Docker, so the tests start MySQL 8.4 and Redis in containers.
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: ./mvnw --batch-mode --no-transfer-progress verify -Dholdfast.test.servers=required
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: test-reports
          path: target/*-reports

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - name: Make secrets
        run: |
          for name in MYSQL_PASSWORD HOLDFAST_ADMIN_KEYS HOLDFAST_STOREFRONT_KEYS; do
            echo "$name=$(openssl rand -hex 24)"
          done > .env
      - run: docker compose up --build --wait
      - run: curl --fail-with-body http://127.0.0.1:8080/api/v1/products
      - if: failure()
        run: docker compose logs
