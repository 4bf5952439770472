"""Simulate a later NumPy, which changes all that it is free to change about random numbers."""


def change_generator(assign=setattr):
    """Make every distribution of `Generator` give other numbers from the same seed.

    It uses no name from outside, so that its source can be a cell of a notebook.
    """
    import numpy as np

    def changed(method):
        def draw(self, *args, **options):
            self.bit_generator.advance(2**64)
            return method(self, *args, **options)

        return draw

    old, old_rng = np.random.Generator, np.random.default_rng
    names = {name for name in dir(old) if name[0] != "_"} - {"bit_generator", "spawn"}
    new = type("Generator", (old,), {name: changed(getattr(old, name)) for name in names})
    assign(np.random, "Generator", new)
    assign(np.random, "default_rng", lambda seed=None: new(old_rng(seed).bit_generator))
