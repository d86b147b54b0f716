#!/bin/sh
# Finds a sound copy of Companion to look after the card's files: the version before an update that is
# under way, or else the installed one, or else the one on the card itself.

light=/run/companion-card/light
first=/var/cache/companion-card/first
python3 -I /usr/local/lib/companion-light.py "$light" &
painter=$!
trap 'rm -rf "$first"; sleep 3; kill "$painter"' EXIT # The LEDs keep the last thing that they were sent.

for link in /opt/companion/fallback /opt/companion/current; do
    program=$(readlink -e "$link") &&
        (cd "$program" && sha256sum --check --status checksums) &&
        "$program/bin/python" -I -m companion.pi.card.service &&
        exit 0
done

echo working >"$light"
rm -rf "$first"
python3 -I -m zipfile --extract /boot/firmware/companion.pack "$first" &&
    python3 -IB "$first" &&
    exit 0

echo failed >"$light"
echo "The table is not ready. companion.pack is damaged or missing: copy it again, and eject the card properly." \
    >/boot/firmware/companion-status.txt
sync
exit 1
