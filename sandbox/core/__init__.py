"""The contracts, and the timeline that makes a run a pure function of its inputs."""
