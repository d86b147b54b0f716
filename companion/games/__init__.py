"""The games. Each is one folder behind a `GameKind`, and `registry` is the one way to find it."""
