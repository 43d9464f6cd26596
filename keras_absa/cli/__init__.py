"""The command line: one file a command. Heavy imports wait until the arguments are checked."""
