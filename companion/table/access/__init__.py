"""Who is at the table: the code, the phones that have joined, and the names that the table answers to."""
