name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal
      - run: release/build
      - name: Try the binary
        run: |
          rds_sim=target/dist/rds-sim-linux-$(uname -m)/rds-sim
          test "$("$rds_sim" --version)" = "rds-sim ${GITHUB_REF_NAME#v}"
          "$rds_sim" run scenarios/reports --seeds 1
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist/*.tar.gz*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {path: dist, merge-multiple: true}
      # Only x86-64 has the supervisor, which --exec needs.
      - name: Build and push the image
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}
          tar --extract --file dist/rds-sim-linux-x86_64.tar.gz
          docker build --file release/Dockerfile --tag "$image" rds-sim-linux-x86_64
          docker run --rm --network none "$image" rds-sim explore --runs 20
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker push "$image"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md dist/*
