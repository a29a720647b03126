"""Runs as experiments: trials, process pools and the cluster."""
