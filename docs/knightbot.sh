#!/bin/sh
# Runs `knightbot` as the systemd service's user, with that service's settings. It needs root.
set -ae
KNIGHTBOT_DATABASE=/var/lib/knightbot/knightbot.db
KNIGHTBOT_BACKUP_DIR=/var/lib/knightbot/backups
. /etc/knightbot.env
exec runuser -u knightbot -- /opt/knightbot/bin/knightbot "$@"
