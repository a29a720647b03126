"""The version of Paper Bag."""

VERSION = "0.3.0"
