import os

from pydantic import BaseModel, Field


class IngestSettings(BaseModel):
    parse_workers: int = Field(
        min(4, os.cpu_count() or 1),
        gt=0,
        description="How many files are read at once. One more is kept for single small uploads.",
    )
    parse_memory_bytes: int = Field(
        6 * 2**30, gt=0, description="The memory that reading one file may take."
    )
    parse_seconds: float = Field(
        300,
        gt=0,
        description="The time that reading a file may take, and as much again for each MiB of it.",
    )
