class Refusal(Exception):
    """Input that cannot be used. The message is one line for the user, and names the cause."""
