"""`understudy bench`: each feature timed through the window, the command line and Python."""
