#!/usr/bin/env python
import sys

from narosia_site.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
