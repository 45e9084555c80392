"""Reads the docstrings under a model's fields on demand. Pydantic would at every start."""

import ast
import inspect
from itertools import pairwise


def field_docstrings(model: type) -> dict[str, str]:
    described = {}
    for owner in reversed(model.__mro__):
        if owner.__module__.startswith("minutary"):
            (declared,) = ast.parse(inspect.getsource(owner)).body
            for pair in pairwise(ast.iter_child_nodes(declared)):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        described[name] = text
    return described
