"""How the search is compiled, and the processor instructions that numba has no word for."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from games.bots.search import keeping

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
LANES = 32

_KEPT_IN = keeping.folder()
# Compiled code allocates nothing, so it can skip the counting of references to arrays.
_OPTIONS: dict[str, Any] = {
    "cache": bool(_KEPT_IN),
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
}
_Function = TypeVar("_Function", bound=Callable[..., Any])

numba.config.CACHE_DIR = str(_KEPT_IN or "")


def compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(**_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """For small functions in the inner loop, where a call costs as much as the work."""
    return cast(_Function, numba.njit(**_OPTIONS, forceinline=True)(function))


def recursive(signature: str) -> Callable[[_Function], _Function]:
    """It must pass itself no plain number. Numba would make a variant for it, and variants that
    call each other crash when loaded from the cache."""
    return cast(Callable[[_Function], _Function], numba.njit(signature, **_OPTIONS))


def _count(context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _lowest(context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), generate


def _highest(context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(63), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), generate


def _weigh(context: Any, total: Any, start: Any, inputs: Any, rows: Any, rectify: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total, start, inputs, rows = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:4], args, strict=False)
        )
        vector = ir.VectorType(ir.FloatType(), LANES)
        zeros = ir.Constant(vector, None)
        first_lane = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)

        def row(array: Any, index: Any) -> Any:
            return builder.gep(builder.bitcast(array.data, vector.as_pointer()), [index])

        first = cgutils.intp_t(0)
        running = cgutils.alloca_once_value(builder, builder.load(row(start, first), align=4))
        with cgutils.for_range(builder, inputs.nitems) as loop:
            value = builder.load(builder.gep(inputs.data, [loop.index]))
            spread = builder.shuffle_vector(
                builder.insert_element(zeros, value, first), zeros, first_lane
            )
            term = builder.fmul(spread, builder.load(row(rows, loop.index), align=4))
            builder.store(builder.fadd(builder.load(running), term), running)
        summed = builder.load(running)
        positive = builder.select(builder.fcmp_ordered(">", summed, zeros), summed, zeros)
        builder.store(builder.select(args[4], positive, summed), row(total, first), align=4)
        return context.get_dummy_value()

    return types.none(total, start, inputs, rows, types.boolean), generate


# The number of bits set in a mask, and the places of its lowest and highest.
count: Callable[[Any], int] = intrinsic(_count)
lowest: Callable[[Any], int] = intrinsic(_lowest)
highest: Callable[[Any], int] = intrinsic(_highest)
# total = start + inputs @ rows, for contiguous rows of LANES, with negatives cut if asked.
# Numba leaves such a loop unvectorised, and this is where a playout spends its time.
weigh: Callable[[Floats, Floats, Floats, Floats, bool], None] = intrinsic(_weigh)
