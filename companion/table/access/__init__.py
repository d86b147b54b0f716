"""Who is at the table: the codes, the phones that have joined, and the names that the table answers to."""
