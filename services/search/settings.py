from pathlib import Path

from pydantic import BaseModel, Field, SecretStr


class SearchSettings(BaseModel):
    elasticsearch_url: str = Field(
        "", description="An Elasticsearch server to search with, instead of the embedded index."
    )
    elasticsearch_api_key: SecretStr = Field(
        SecretStr(""), description="An encoded API key that may manage the indices below."
    )
    elasticsearch_ca: Path | None = Field(
        None, description="A PEM file of the authority that signed the server's certificate."
    )
    elasticsearch_index: str = Field(
        "greyling",
        pattern=r"^[a-z0-9][a-z0-9_-]*$",
        description="What the names of this portal's indices and aliases begin with.",
    )
