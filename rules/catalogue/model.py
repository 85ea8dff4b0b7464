from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    """Anything read from the catalogue's files."""

    model_config = ConfigDict(frozen=True, extra="forbid")
