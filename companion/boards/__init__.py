"""Board files: reading one (`board_file`), the family's folder of them (`library`), finding one (`files`)."""
