"""Every figure of docs/performance.md: `python -m benchmarks`, or some: `... play odds`."""
