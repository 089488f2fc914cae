#!/usr/bin/env python
"""Django's command line for Getaway. `manage.py serve` starts the site."""

import sys

from config.cli import run

if __name__ == "__main__":
    run(sys.argv)
