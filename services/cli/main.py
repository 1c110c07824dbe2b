"""The `greyling` command."""
