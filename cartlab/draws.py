"""Random draws that a seed fixes in every version of NumPy.

Homework marks depend on the split, the folds and the forest that a seed gives. NumPy promises to
keep the bits of `PCG64` and the methods of `RandomState`, but it may change any method of
`Generator`. So cartlab draws from the first two. The numbers are those that `default_rng(seed)`
gives in NumPy 2.4, with which the homework's answers were found.
"""

from typing import Any

import numpy as np

from cartlab.columns import check_number


def random_bits(random_state: Any) -> np.random.BitGenerator:
    """Return the random bits of a seed, fresh ones for None, or those of a Generator."""
    if isinstance(random_state, np.random.Generator):
        return random_state.bit_generator
    if random_state is not None:
        check_number("random_state", random_state, low=0, whole=True)
    return np.random.PCG64(random_state)


def stream(random_state: Any) -> np.random.RandomState:
    """Return the source of draws for a seed, for None or for a Generator.

    >>> stream(0).permutation(6).tolist()
    [3, 2, 5, 4, 0, 1]
    """
    return np.random.RandomState(random_bits(random_state))


def streams(random_state: Any, count: int) -> list[np.random.RandomState]:
    """Return `count` independent sources of draws."""
    return [np.random.RandomState(bits) for bits in random_bits(random_state).spawn(count)]


def integers(rng: np.random.RandomState, n: int, size: int) -> np.ndarray:
    """Return `size` whole numbers from 0 to `n - 1`, by the method of Lemire (2019).

    `rng.randint` uses another method, which would change the forest of every seed.

    >>> integers(stream(0), 10, 5).tolist()
    [8, 6, 5, 2, 3]
    """
    drawn = np.zeros(size, dtype=np.int64)
    done = 0 if n > 1 else size
    while done < size:
        # The upper half of 32 random bits times n is the number. Dropping the few products
        # with the smallest lower half makes all numbers equally likely.
        products = rng.randint(2**32, size=size - done, dtype=np.uint32) * np.int64(n)
        kept = products[products.astype(np.uint32) >= 2**32 % n] >> 32
        drawn[done : done + len(kept)] = kept
        done += len(kept)
    return drawn


def permutations(rng: np.random.RandomState, n: int, count: int) -> np.ndarray:
    """Return an array whose columns are the next `count` results of `rng.permutation(n)`."""
    if count < 4 * n:
        orders = np.arange(n)[np.newaxis].repeat(count, axis=0)
        for order in orders:
            rng.shuffle(order)
        return orders.T
    # With many columns, it is quicker to make each swap of a Fisher-Yates shuffle in all at once.
    partners = rng.randint(np.arange(n, 1, -1), size=(count, n - 1), dtype=np.uint32)
    flat = np.arange(n).repeat(count)
    orders = flat.reshape(n, count)
    for row, at in zip(orders[:0:-1], partners.T * np.intp(count) + np.arange(count), strict=True):
        flat[at], row[:] = row, flat[at]
    return orders
