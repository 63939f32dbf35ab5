#!/usr/bin/env python
"""The `evenhand` command, for those who reach for manage.py."""

from config.cli import main

if __name__ == "__main__":
    main()
