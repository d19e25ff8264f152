"""All SQL. Functions take a connection: `Database.reader`, or the one from `Database.transaction()`."""
