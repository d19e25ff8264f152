"""A club's results, for a spreadsheet."""
