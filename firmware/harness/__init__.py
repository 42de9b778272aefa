"""Calls into the library, for tests and benchmarks."""
