from pydantic import BaseModel, Field


class NerSettings(BaseModel):
    word_encoder: str = Field(
        "google-bert/bert-base-cased",
        description="Gives the tagger its word vectors in an English collection. A hub name or a "
        "folder; it needs at least 8 layers.",
    )
    multilingual_word_encoder: str = Field(
        "google-bert/bert-base-multilingual-cased",
        description="The same, in a collection with other languages.",
    )
    plain_crf: bool = Field(
        False,
        description="New collections use the plain CRF, which needs no word vectors but more "
        "answers. An owner can change this for a collection.",
    )
    retrain_after_answers: int = Field(
        40, ge=1, description="The tagger retrains after this many answers."
    )
    retrain_after_documents: int = Field(
        4, ge=1, description="It also retrains when this many documents have had all their answers."
    )

    def word_encoder_for(self, *, multilingual: bool) -> str:
        return self.multilingual_word_encoder if multilingual else self.word_encoder
