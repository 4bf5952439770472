"""Run students' code in worker processes, within limits."""
