#!/bin/sh
# Runs `knightbot` as the systemd service's user, with that service's settings. It needs root.
set -e
export KNIGHTBOT_DATABASE=/var/lib/knightbot/knightbot.db
export KNIGHTBOT_BACKUP_DIR=/var/lib/knightbot/backups

# The file is read as systemd reads it, and never run: a value may have spaces or signs, in quotes or without.
settings=$(sed -E '
    :join
    /^[^#;]*[^\\]\\$/ { N; s/\\\n//; b join }
    s/^\s+|\s+$//g
    /^[A-Za-z_][A-Za-z0-9_]*\s*=/!d
    s/\s*=\s*/=/
    /^\w+='\''.*'\''$/ { s/='\''(.*)'\''$/=\1/; b }
    /^\w+=".*"$/ { s/="(.*)"$/=\1/; s/\\(["\\`$])/\1/g; b }
    s/\\(.)/\1/g
' /etc/knightbot.env)
set -f
IFS='
'
for setting in $settings; do
    export "$setting"
done
exec runuser -u knightbot -- /opt/knightbot/bin/knightbot "$@"
