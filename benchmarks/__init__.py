"""Speed and memory, measured on the real program: python -m benchmarks [NAME]..."""
