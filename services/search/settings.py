from pydantic import BaseModel


class SearchSettings(BaseModel):
    pass
