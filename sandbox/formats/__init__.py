"""Readers and writers: bytes in, the values that kernels take out."""
