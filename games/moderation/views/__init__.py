"""Reports and notices for everyone, and the console for staff."""
