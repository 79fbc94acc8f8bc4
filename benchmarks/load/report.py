"""What the load benchmarks share in their reports: a quick option, and quantiles."""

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
