"""What every answer as data is built from: the base model, advice, and a failure."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, RootModel, WithJsonSchema

from campaign_journal.journal.rules.outcome import Advice
from campaign_journal.journal.rules.steps import Step
from campaign_journal.journal.words import Joined, Text

T = TypeVar("T")
Words = Annotated[Any, AfterValidator(str), WithJsonSchema({"type": "string"})]
"""Any `Said`, as text in the language of the moment."""


class Answer(BaseModel):
    model_config = ConfigDict(defer_build=True, from_attributes=True)

    @classmethod
    def read(cls, source: Any, /, **others: Any) -> Self:
        """The fields that are not given are the source's attributes of the same name."""
        own = (name for name in cls.model_fields if name not in others and hasattr(source, name))
        return cls(**{name: getattr(source, name) for name in own}, **others)

    def plain(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True, by_alias=True)


class Keyed(RootModel[dict[str, T]], Generic[T]):
    """An answer whose keys are a game's, or the user's."""

    model_config = ConfigDict(defer_build=True)


class SheetData(Keyed[Any]):
    """Each field that reads something, by its key."""


class OptionsData(Keyed[str]):
    """The choice in force for each house rule."""


class Met(Answer):
    met: Literal[True]  # an `expect` that is not met is a `Failure`


class AdviceData(Answer):
    text: Words
    command: Words  # in English, with full names and without `journal`
    line: Words  # as it is printed for this reader
    verb: str | None  # None for advice with no step
    inputs: dict[str, Any]
    open: list[str]

    @classmethod
    def of(cls, advice: Advice) -> Self:
        step = advice.step
        return cls.read(advice, **_step(step) if step else {"verb": None, "inputs": {}, "open": []})


def _step(step: Step) -> dict[str, Any]:
    inputs = {key: _step(one) if isinstance(one, Step) else one for key, one in step.inputs.items()}
    return {"verb": step.verb, "inputs": inputs, "open": step.open}


class Failure(Answer):
    code: str
    cause: Words
    way_out: Words | None
    rule: str | None
    advice: list[AdviceData]
    line: int | None  # of a script


def advice_in(said: Any) -> Iterator[Advice]:
    """Each step that a sentence suggests, with the sentence."""
    if isinstance(said, Joined):
        for part in said.parts:
            yield from advice_in(part)
    elif isinstance(said, Text):
        for value in said.values.values():
            yield from [Advice(said, value)] if isinstance(value, Step) else advice_in(value)
