FROM debian:bookworm-slim

# The fonts are for worksheets: the names of homework sets, and Chinese.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates fontconfig fonts-dejavu-core \
        fonts-wqy-microhei python3-venv \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml hatch_build.py README.md LICENSE /source/
COPY engine /source/engine
COPY bot /source/bot
RUN python3 -m venv /opt/knightbot \
    && /opt/knightbot/bin/pip install --no-cache-dir /source \
    && useradd --uid 10001 --home-dir /data --no-create-home knightbot \
    && install -d -o knightbot -g knightbot -m 700 /data

ENV PATH=/opt/knightbot/bin:$PATH \
    KNIGHTBOT_DATABASE=/data/knightbot.db \
    KNIGHTBOT_BACKUP_DIR=/data/backups
USER knightbot
WORKDIR /data
VOLUME /data

HEALTHCHECK --interval=1m --start-period=5m CMD ["knightbot", "status"]
ENTRYPOINT ["knightbot"]
CMD ["run"]
