"""Actions (write) and views (read): what every front end calls."""
