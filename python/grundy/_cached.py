"""A cached property that takes no lock.

Before Python 3.12 the standard one shares a lock among all instances. A child that is forked while
another thread holds it would wait for ever.
"""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance: object, owner: type | None = None) -> object:
            if instance is None:
                return self
            # Threads may each work it out, but all get the first result.
            return instance.__dict__.setdefault(self.attrname, self.func(instance))


__all__ = ["cached_property"]
