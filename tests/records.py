"""Made-up database records, each unlike all the others."""

import random
import string


def records(count, first=0):
    """A CSV file. Record n has the word `tagn` in its title, and is about lakes if n is even."""
    lines = ["title,abstract"]
    for number in range(first, first + count):
        letters = random.Random(number)
        words = ["".join(letters.choices(string.ascii_lowercase, k=7)) for _ in range(12)]
        topic = "Copper was smelted in the mountains" if number % 2 else "Piles stood in the lake"
        lines.append(
            f"Report tag{number} {' '.join(words[:4])},{topic} near {' '.join(words[4:])}."
        )
    return "\n".join(lines)
