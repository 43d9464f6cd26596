"""The one error that the package raises for a fault that the user can fix."""


class AbsaError(Exception):
    """Its message names the cause and the fix, and the command line prints it as one line."""
