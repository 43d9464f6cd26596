"""Files and pages for people to read."""
