#cloud-boothook
#!/bin/sh
# Companion's hook for the first start. cloud-init runs it beside Raspberry Pi Imager's own settings.
# It only sets up the service that installs companion.pack, and leaves one that is already there alone.
set -eu
[ -e /boot/firmware/companion.pack ] || exit 0

put() {
    [ -s "$1" ] && return
    mkdir -p "$(dirname "$1")"
    cat >"$1.new"
    sync
    mv "$1.new" "$1"
}

put /usr/local/lib/companion-card.sh <<'END_OF_FILE'
@SCRIPT@
END_OF_FILE

put /usr/local/lib/companion-light.py <<'END_OF_FILE'
@LIGHT@
END_OF_FILE

put /etc/systemd/system/companion-card.service <<'END_OF_FILE'
@UNIT@
END_OF_FILE

systemctl is-enabled --quiet companion-card.service || systemctl enable companion-card.service
sync
systemctl start --no-block companion-card.service
