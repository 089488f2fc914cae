"""Arithmetic in the finite field of a prime power, whose elements are numbered from 0."""

from itertools import product


class FiniteField:
    """An element's digits in base `prime` are the coefficients of a polynomial."""

    def __init__(self, prime: int, degree: int) -> None:
        self._prime, self._degree = prime, degree
        self.order: int = prime**degree
        # The powers of x reach every non-zero element under at least one reduction rule.
        rules = product(range(prime), repeat=degree)
        self._powers = next(
            powers for rule in rules if len(powers := self._powers_of_x(rule)) == self.order - 1
        )
        self._logarithms = {element: power for power, element in enumerate(self._powers)}

    @classmethod
    def of_order(cls, order: int) -> "FiniteField | None":
        """None unless `order` is a power of a prime."""
        prime = next((factor for factor in range(2, order + 1) if order % factor == 0), None)
        degrees = range(1, order.bit_length()) if prime else ()
        return next((cls(prime, d) for d in degrees if prime and prime**d == order), None)

    def add(self, a: int, b: int) -> int:
        return self._element([x + y for x, y in zip(self._digits(a), self._digits(b), strict=True)])

    def multiply(self, a: int, b: int) -> int:
        if a == 0 or b == 0:
            return 0
        return self._powers[(self._logarithms[a] + self._logarithms[b]) % (self.order - 1)]

    def _powers_of_x(self, x_to_the_degree: tuple[int, ...]) -> list[int]:
        """Up to their return to 1, or none if they never do."""
        powers = [1]
        while len(powers) < self.order:
            *lower, highest = self._digits(powers[-1])
            shifted = zip([0, *lower], x_to_the_degree, strict=True)
            following = self._element([digit + highest * carry for digit, carry in shifted])
            if following == 1:
                return powers
            powers.append(following)
        return []

    def _digits(self, element: int) -> list[int]:
        return [element // self._prime**place % self._prime for place in range(self._degree)]

    def _element(self, digits: list[int]) -> int:
        return sum(digit % self._prime * self._prime**place for place, digit in enumerate(digits))
