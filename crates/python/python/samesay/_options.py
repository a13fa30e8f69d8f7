"""Keyword arguments, which are the command line's flags, and their way to the native module."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from ._native import Error

FilePath = str | os.PathLike[str]


class Reading(TypedDict, total=False):
    """Which column of a table or file holds what, by name, and a file's encoding."""

    text_a: str | int
    text_b: str | int
    encoding: str


class Resources(TypedDict, total=False):
    """The language, and the user's own resources for it."""

    language: str | None
    parser: FilePath
    thesaurus: FilePath | Sequence[FilePath]
    vectors: FilePath
    embed_model: FilePath
    nli_model: FilePath
    finetune_model: FilePath
    f32: bool
    negations: Sequence[str]


class ReadingAndResources(Reading, Resources, total=False):
    pass


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False)


def _plain(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an option cannot be a {type(value).__name__}")


def refuse_unknown(options: Mapping[str, object], known: type) -> None:
    for name in options.keys() - known.__annotations__.keys():
        hint = f"; `{name}s` takes a column or its name" if name in ("label", "group") else ""
        raise TypeError(f"unknown keyword `{name}`{hint}")


def resources(options: Mapping[str, object]) -> dict[str, object]:
    """Those of `Resources`, where one item may stand for a list."""
    refuse_unknown(options, Resources)
    lists = {name: options[name] for name in ("thesaurus", "negations") if name in options}
    return {**options, **{name: [one] for name, one in lists.items() if isinstance(one, str | os.PathLike)}}


def separated(options: Mapping[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    """The options of `Reading`, and those of `Resources`."""
    reading = {name: value for name, value in options.items() if name in Reading.__annotations__}
    return reading, resources({name: value for name, value in options.items() if name not in reading})


def names(given: str | Sequence[str]) -> list[str]:
    return [name.strip() for name in given.split(",")] if isinstance(given, str) else list(given)


def share(name: str, value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:
        raise Error(f"`{name}` must be a share from 0 to 1, such as 0.95, not {value}")
    return value


def labelling(
    positive: object, cutoff: float | None, label_map: Mapping[Any, Any] | None, task: str | None = None
) -> dict[str, object]:
    """A target of None drops the label's rows."""
    targets = label_map and {str(old): "" if new is None else str(new) for old, new in label_map.items()}
    return {
        "positive": None if positive is None else str(positive),
        "cutoff": cutoff,
        "label_map": targets,
        "task": task,
    }
