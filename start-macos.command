#!/bin/bash
# Double-click to start Narosia. Any arguments go to the `narosia` command.

fail() {
  echo "$1"
  read -r -p "Press Enter to close."
  exit 1
}

launcher="$(dirname "$0")/narosia_site/launcher.py"
[ -f "$launcher" ] || fail "Keep this file in Narosia's folder. For the desktop, make an alias of it."

# The python3 that comes with macOS is too old, so it is tried last.
for python in python3.{14,13,12,11} python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" -I "$launcher" "$@" || fail "Narosia has stopped, for the reason above."
    exit
  fi
done
fail "Narosia needs Python 3.11 or later, and this computer has none or an older one.
Install it from https://www.python.org/downloads/ and start Narosia again."
