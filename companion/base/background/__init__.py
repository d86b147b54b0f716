"""Heavy work, done in a child process of low priority so that no roll or frame waits for it.

    pdf = background.run(board_pdf, rules, paper="a4")

`jobs.Background` hands the child a job, `child` is the child's own side, and `kept.Kept` remembers answers.
"""
