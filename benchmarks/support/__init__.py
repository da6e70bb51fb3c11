"""What the benchmarks are built from."""
