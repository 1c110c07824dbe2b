"""Every setting, read from the `GREYLING_*` variables. Each service declares its own."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from ..common.errors import InvalidInput
from ..gateway.settings import GatewaySettings
from ..ingest.settings import IngestSettings
from ..learner.settings import LearnerSettings
from ..ner.settings import NerSettings
from ..search.settings import SearchSettings
from .cluster_settings import ClusterSettings


class Settings(
    BaseSettings,
    ClusterSettings,
    GatewaySettings,
    IngestSettings,
    LearnerSettings,
    NerSettings,
    SearchSettings,
):
    model_config = SettingsConfigDict(env_prefix="GREYLING_", env_ignore_empty=True)

    data: Path = Field(
        Path("greyling-data"), description="The folder that holds everything stored."
    )
    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(
        8000, ge=0, le=65535, description="The port to listen on; 0 for any free one."
    )
    log_level: Literal["info", "warning", "error"] = Field(
        "warning", description="`info` also logs each request, event and job."
    )
    log_format: Literal["text", "json"] | None = Field(
        None, description="`text` or `json`. By default a role logs JSON."
    )

    def encoders(self) -> list[str]:
        return [value for name, value in self if name.endswith("_encoder")]


def read_settings(**options: Any) -> Settings:
    """The settings, with a command's options, where given, in place of the variables."""
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        raise InvalidInput(f"GREYLING_{str(fault['loc'][0]).upper()}: {fault['msg']}.") from None
