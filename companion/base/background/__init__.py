"""Heavy work, done in child processes of low priority so that no roll or frame waits for it.

`jobs` hands a child its work, and `child` does it. `files` has a second child for long jobs such as printing.
"""
