"""Everything that is printed, as vector PDFs."""
