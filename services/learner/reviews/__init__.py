"""Reviews as they are stored, and as they are held in memory while people screen."""
