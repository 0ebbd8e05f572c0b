"""Measure polykit beside its peers. Run it with `make bench`."""
