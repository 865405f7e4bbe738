"""The shared table: one server, two ways in (SSH and a link), and one process for each guest."""
