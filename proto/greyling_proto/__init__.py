"""The contracts between Greyling's services."""
