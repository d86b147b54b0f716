"""Heavy work, done in child processes of low priority so that no roll or frame waits for it.

    report = background.run(check_board, board)

`jobs.Background` hands a child its jobs, and `child` is the child's own side. `files.FileMaker` has a second
child for what takes long, such as printing.
"""
