"""The Archive screen."""
