"""Questions, their grading and the rules of the calendar. Nothing here touches the database."""
