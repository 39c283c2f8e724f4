# Its context is a folder that release/build has made under target/dist.
FROM debian:13-slim
# The Action's script needs git, and --image needs the certificates.
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates git \
    && rm -rf /var/lib/apt/lists/*
COPY rds-sim /usr/local/bin/rds-sim
COPY LICENSE /usr/share/doc/rds-sim/LICENSE
CMD ["rds-sim", "--help"]
