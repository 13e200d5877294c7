"""The pydantic model that nodes are, with short cuts, since reading makes very many of them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict

from keyforge_rules.effects.fields import layout_of

Summary = tuple[tuple[Any, ...], int]
"""The nodes inside a node, outermost first, and a bit for every class that it or they belong to."""

if TYPE_CHECKING:

    class _Model(BaseModel):
        _summary: ClassVar[Summary | None]  # or a type checker would ask for it in every constructor

else:

    class _ModelClass(type(BaseModel)):
        # An abstract base class's `isinstance` is several times slower than the usual one.
        __instancecheck__ = type.__instancecheck__
        __subclasscheck__ = type.__subclasscheck__

        def __call__(cls, /, **fields):
            """Only fields that are wrong or need converting go to pydantic, which builds a schema first."""
            layout = layout_of(cls)
            if layout.is_plainly_valid(fields):
                return made(cls, layout.defaults | fields)
            return super().__call__(**fields)

    def _derived(value):
        return property(value, lambda node, ignored: None)

    class _Model(BaseModel, metaclass=_ModelClass):
        """It stores its fields and its summary, and works out whatever else pydantic asks for."""

        __slots__ = ("_summary",)
        model_config = ConfigDict(defer_build=True)

        __pydantic_extra__ = __pydantic_private__ = _derived(lambda node: None)
        __pydantic_fields_set__ = _derived(lambda node: {name for name, _ in node.__repr_args__()})

        def __getattr__(self, name):
            """A node that pydantic made has nothing in the slot for its summary, which then reads as None."""
            if name != "_summary":
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


M = TypeVar("M", bound=_Model)
_set_fields = vars(BaseModel)["__dict__"].__set__
set_summary = vars(_Model)["_summary"].__set__


def made(kind: type[M], fields: dict[str, Any]) -> M:
    """A node with these fields, which are all that it has, in order. They are not validated."""
    node = object.__new__(kind)
    _set_fields(node, fields)
    set_summary(node, None)
    return node
