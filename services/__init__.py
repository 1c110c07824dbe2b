"""Greyling: a research portal that learns from the scholars who use it."""
