"""Board files: reading one (`board_file`), keeping the family's own (`library`), and finding one (`files`).

The picture editor changes a file's text with `editing`, and draws it with `sketch`.
"""
