from typing import Literal

from pydantic import BaseModel, Field


class LearnerSettings(BaseModel):
    sentence_encoder: str = Field(
        "sentence-transformers/all-MiniLM-L6-v2",
        description="Encodes an English collection for screening: a hub name or a folder.",
    )
    multilingual_sentence_encoder: str = Field(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="Encodes any other collection for screening: a hub name or a folder.",
    )
    hbm_size: Literal["cpu", "paper"] = Field(
        "cpu", description="The size of the HBM. `paper` is the published one, and wants a GPU."
    )
    claim_seconds: float = Field(
        600,
        gt=0,
        description="How long a served document is kept from colleagues. An open page renews it.",
    )
