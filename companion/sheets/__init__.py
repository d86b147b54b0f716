"""Everything that is printed. A sheet is a list of `paper.Page`s of shapes, which `pdf` writes to a file."""
