"""Running the daily quiz: opening and closing it, and getting its posts out."""
