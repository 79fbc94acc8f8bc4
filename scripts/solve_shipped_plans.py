"""Write the AI's plans that ship: `python -m scripts.solve_shipped_plans`."""

from bot.ai.shipped import PLAN_FILES
from bot.ai.solver.equilibrium import make_plan


def main() -> None:
    for game, file in PLAN_FILES.items():
        file.write_bytes(make_plan(game).to_bytes())
        print(f"wrote {file.name}, {file.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
