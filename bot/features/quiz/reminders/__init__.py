"""A DM for each quiz that a member has not yet played, if they ask for it."""
