from urllib.parse import urlsplit

from pydantic import BaseModel, Field, SecretStr, field_validator


class GatewaySettings(BaseModel):
    public_url: str = Field(
        "", description="The address at which people reach the portal, if it is not loopback."
    )
    max_upload_bytes: int = Field(2 * 2**30, gt=0, description="The largest upload request.")
    tile_url: str = Field(
        "", description="A map tile server, such as `https://tiles.example.org/{z}/{x}/{y}.png`."
    )
    tile_attribution: str = Field("", description="The credit that the tile server asks for.")
    oidc_issuer: str = Field("", description="An OpenID Connect provider to sign in with.")
    oidc_client_id: str = Field("", description="The portal's client id at that provider.")
    oidc_client_secret: SecretStr = Field(SecretStr(""), description="The matching secret.")

    @field_validator("public_url", "tile_url", "oidc_issuer")
    @classmethod
    def _is_web_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (parts.scheme not in ("http", "https") or not parts.hostname):
            raise ValueError("it must start with http:// or https:// and name a host")
        return url.rstrip("/")
