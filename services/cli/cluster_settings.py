"""The settings that turn one process into a cluster."""

from typing import Literal

from pydantic import BaseModel, Field, FilePath, SecretStr

Role = Literal["gateway", "ingest", "embedder", "learner", "ner", "search"]
_UNSET = SecretStr("")


class ClusterSettings(BaseModel):
    role: Role | None = Field(None, description="The one service to run. By default, all of them.")
    database_url: SecretStr = Field(
        _UNSET, description="PostgreSQL, as `postgresql://user:password@host/name`."
    )
    blob_url: str = Field(
        "", description="Where files are kept: an fsspec URL such as `s3://bucket`."
    )
    drain_seconds: float = Field(
        20, ge=0, description="How long a role's calls and jobs may go on after SIGTERM."
    )

    grpc_port: int = Field(
        50051, ge=1, le=65535, description="The port on which a role serves gRPC."
    )
    grpc_token: SecretStr = Field(_UNSET, description="The secret that services show each other.")
    grpc_ca_file: FilePath | None = Field(
        None, description="The authority to trust. It turns TLS on."
    )
    grpc_cert_file: FilePath | None = Field(
        None, description="A role's certificate chain, for TLS."
    )
    grpc_key_file: FilePath | None = Field(None, description="That certificate's key.")
    ingest_address: str = Field(
        "dns:///ingest:50051", description="The gRPC target of ingest's replicas."
    )
    embedder_address: str = Field("dns:///embedder:50051", description="Likewise, of the embedder.")
    learner_address: str = Field("dns:///learner:50051", description="Likewise, of the learner.")
    ner_address: str = Field("dns:///ner:50051", description="Likewise, of ner.")
    search_address: str = Field("dns:///search:50051", description="Likewise, of search.")

    kafka_servers: str = Field("", description="Bootstrap servers, as `host:port,host:port`.")
    kafka_prefix: str = Field(
        "greyling.", description="Goes before the names of topics and groups."
    )
    kafka_partitions: int = Field(
        6, ge=1, description="For each topic that `greyling migrate` creates."
    )
    kafka_protocol: Literal["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"] = Field(
        "PLAINTEXT", description="`PLAINTEXT`, `SSL`, `SASL_PLAINTEXT` or `SASL_SSL`."
    )
    kafka_ca_file: FilePath | None = Field(
        None, description="The authority to trust, if not the system's."
    )
    kafka_cert_file: FilePath | None = Field(None, description="A client certificate.")
    kafka_key_file: FilePath | None = Field(None, description="That certificate's key.")
    kafka_sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] = Field(
        "SCRAM-SHA-512", description="`PLAIN`, `SCRAM-SHA-256` or `SCRAM-SHA-512`."
    )
    kafka_username: str = Field("", description="For SASL.")
    kafka_password: SecretStr = Field(_UNSET, description="For SASL.")
