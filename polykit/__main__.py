"""`python -m polykit` is the same as `polykit`."""

from .cli import main

raise SystemExit(main())
