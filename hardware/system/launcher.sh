#!/bin/sh
# Companion's launcher. A shell runs an emptied program without a word and calls that success,
# so this makes sure that there is a program, and for the doctor that all of it is whole.
program=/opt/companion/current

damaged() {
    echo "FAULT  Program: Some of its files are damaged or missing."
    echo "         Fix: copy the card's files again, or in the clone: sudo python3 -m companion install"
    exit 1
}

[ -s "$program/bin/companion" ] || damaged
if [ "$1" = doctor ]; then
    (cd "$program" && sha256sum --check --status checksums 2>/dev/null) || damaged
fi
exec "$program/bin/companion" "$@"
