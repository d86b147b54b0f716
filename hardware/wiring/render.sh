#!/bin/sh
# Draws the SVG diagrams from their sources. Needs WireViz (pip install wireviz) and Graphviz.
set -eu
cd "$(dirname "$0")"
wireviz --format s --prepend power.yml starter.yml spi.yml arduino.yml
wireviz --format s die-kit.yml buttons.yml
