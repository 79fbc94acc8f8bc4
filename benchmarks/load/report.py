"""What the load benchmarks share on the command line: a quick option, and targets."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from math import ceil


def parse(parser: ArgumentParser, **quick_defaults: object) -> Namespace:
    parser.add_argument("--quick", action="store_true", help="a rough figure, not one to publish")
    if parser.parse_args().quick:
        parser.set_defaults(**quick_defaults)
    return parser.parse_args()


def quantile(values: Collection[float], share: float) -> float:
    return sorted(values)[ceil(share * len(values)) - 1]


def print_target(name: str, figure: float, most: float, unit: str = "") -> bool:
    """Whether it was met."""
    shown, target = (f"{round(each, 2):,g} {unit}".strip() for each in (figure, most))
    print(f"{name:<48}{shown:>12}   target {target:<10}{'met' if figure <= most else 'MISSED'}")
    return figure <= most
